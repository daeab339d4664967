package bulti.core.message;

import org.jspecify.annotations.Nullable;

/** How executors get broadcasts and added files from the driver, from any thread. Calls block. */
public interface SharePort {
  /** The encoded value of a broadcast, or null if it was destroyed. */
  @Nullable Parcel broadcast(long id);

  /** Another executor that holds this chunk of a parcel, if there is one. */
  @Nullable ExecutorAddress chunkHolder(long parcel, int index);

  /** The driver's own copy of a chunk; empty if the parcel is gone. */
  byte[] chunk(long parcel, int index);

  /** Offers this executor's copy of a chunk to the others. */
  void holdsChunk(long parcel, int index, ExecutorAddress holder);
}
