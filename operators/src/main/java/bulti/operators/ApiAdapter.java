package bulti.operators;

import bulti.core.bytes.Codec;
import bulti.core.bytes.CodecProvider;
import bulti.core.plan.Partitioning;
import java.io.Serializable;

/** What operators need from the API that calls them. It travels to tasks inside functions. */
public interface ApiAdapter extends CodecProvider, Serializable {
  /** A codec of the running application, on the driver or in a task. */
  @Override
  Codec newCodec();

  /** The exception that the API's users expect in place of one of the engine's. */
  Exception translate(RuntimeException failure);

  /** The API's own partitioner by hash, so that a user's equal one spares a shuffle. */
  Partitioning hashPartitioning(int partitions);

  /** The API's own partitioner by these ranges. */
  RangePartitioning rangePartitioning(RangeBounds bounds);
}
