package bulti.core.message;

import bulti.core.plan.Storage;
import java.util.concurrent.CompletableFuture;

/** All that one executor asks of another. No call blocks. */
public interface PeerPort extends ShufflePort {
  /** The most that one piece of a block, or one chunk of a blob, holds. */
  int PIECE_BYTES = 4 << 20;

  /**
   * Starts a reading of a cached partition and gives its number, or -1 if the block is not held.
   */
  CompletableFuture<Long> openBlock(BlockId block);

  /** The next piece of a reading, which is empty at its end. Fails if the block was lost. */
  @RecordData
  CompletableFuture<byte[]> nextPiece(long reading);

  /** Copies a cached partition from {@code holder}, and says whether the copy is now held. */
  CompletableFuture<Boolean> replicate(BlockId block, Storage storage, ExecutorAddress holder);

  /** One chunk of a {@link Blob}; empty if it is not held. */
  CompletableFuture<byte[]> chunk(long blob, int index);
}
