package bulti.core.plan;

import java.io.Serializable;

/** What a stage does with the records of its last dataset. */
public sealed interface Terminal extends Serializable {
  /** Sends the driver the records that the function makes of its one input, the partition. */
  record Collect(UserCode<PartitionFunction> function) implements Terminal {}

  /** Writes the records, and sends the driver one record: the sink's receipt. */
  record Save(Sink sink) implements Terminal {}

  /** Writes the pairs to shuffle files, for the dataset with this operator. */
  record Shuffle(ShuffleId shuffle, Operator.ByKey reader) implements Terminal {}
}
