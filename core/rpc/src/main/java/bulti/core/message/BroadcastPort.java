package bulti.core.message;

import org.jspecify.annotations.Nullable;

/** How executors get broadcasts and added files from the driver, from any thread. Calls block. */
public interface BroadcastPort {
  /** The encoded value of a broadcast, or null if it was destroyed. */
  @Nullable Blob broadcast(long id);

  /** Another executor that holds this chunk of a blob, if there is one. */
  @Nullable ExecutorAddress chunkHolder(long blob, int index);

  /** The driver's own copy of a chunk; empty if the blob is gone. */
  byte[] chunk(long blob, int index);

  /** Offers this executor's copy of a chunk to the others. */
  void holdsChunk(long blob, int index, ExecutorAddress holder);
}
