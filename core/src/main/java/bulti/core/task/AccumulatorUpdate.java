package bulti.core.task;

import java.io.Serializable;

/** What one attempt added to one accumulator. It reaches the driver by Java serialization. */
public interface AccumulatorUpdate extends Serializable {
  long accumulatorId();
}
