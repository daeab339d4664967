package bulti.core.message;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** How one executor reads another's shuffle files. Outputs are named by number, never by path. */
public interface ShufflePort {
  /** The most that one {@link #read} may ask for. */
  int MAX_READ_BYTES = 8 << 20;

  /** A range of a map task's data file. */
  record Extent(long task, long offset, long length) implements Serializable {}

  /**
   * Where a reduce partition's bytes are in the outputs of these map tasks, in their order. An
   * output that is gone or damaged gives one extent with a negative length.
   */
  CompletableFuture<List<Extent>> locate(long[] tasks, int partition);

  /** The bytes of each extent; fewer than asked for where an output is gone or cut short. */
  @RecordData
  CompletableFuture<List<byte[]>> read(List<Extent> extents);
}
