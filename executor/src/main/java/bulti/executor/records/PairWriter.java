package bulti.executor.records;

import bulti.core.bytes.ByteOutput;

/** Takes pairs for numbered partitions. */
public interface PairWriter {
  /** The buffer to write one pair to, before calling {@link #end}. */
  ByteOutput begin(int partition);

  void end(int partition);
}
