package bulti.core.task;

import java.io.Serializable;

/** What one attempt added to one accumulator. It reaches the driver by Java serialization. */
public interface AccumulatorUpdate extends Serializable {
  long accumulatorId();

  /** An update of the same accumulator that adds nothing. This one may be spoiled by the call. */
  AccumulatorUpdate emptied();

  /** Trades what has been added with another update of the same accumulator. */
  void exchange(AccumulatorUpdate other);
}
