package bulti.core.message;

import java.io.Serializable;

/**
 * What a map task wrote. Sizes by partition stay in its index file, so the driver's memory grows
 * with the number of map tasks alone.
 *
 * @param executor its holder: the writer, or the executor that took its files over
 * @param task the attempt that wrote it, which names its files
 * @param folder an index into the executor's folders
 * @param fingerprint equal for two attempts that wrote the same records in the same order
 */
public record MapOutput(
    ExecutorAddress executor, long task, int folder, long fingerprint, long bytes)
    implements Serializable {
  /** The same output in one of this executor's folders. */
  public MapOutput heldBy(ExecutorAddress holder, int holdersFolder) {
    return new MapOutput(holder, task, holdersFolder, fingerprint, bytes);
  }
}
