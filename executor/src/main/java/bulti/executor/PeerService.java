package bulti.executor;

import bulti.core.message.BlockId;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.PeerPort;
import bulti.core.message.ShufflePort;
import bulti.core.plan.Storage;
import bulti.executor.broadcast.BlobCache;
import bulti.executor.cache.BlockCache;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;

/** Answers other executors. What may block runs on the executor's background threads. */
record PeerService(
    ShufflePort shuffles, BlockCache cache, BlobCache blobs, ExecutorService background)
    implements PeerPort {
  @Override
  public CompletableFuture<List<Extent>> locate(long[] tasks, int partition) {
    return inBackground(() -> shuffles.locate(tasks, partition).join());
  }

  @Override
  public CompletableFuture<List<byte[]>> read(List<Extent> extents) {
    return inBackground(() -> shuffles.read(extents).join());
  }

  @Override
  public CompletableFuture<Long> openBlock(BlockId block) {
    return inBackground(() -> cache.openBlock(block));
  }

  @Override
  public CompletableFuture<byte[]> nextPiece(long reading) {
    return inBackground(() -> cache.nextPiece(reading));
  }

  @Override
  public CompletableFuture<Boolean> replicate(
      BlockId block, Storage storage, ExecutorAddress holder) {
    return inBackground(() -> cache.replicate(block, storage, holder));
  }

  @Override
  public CompletableFuture<byte[]> chunk(long blob, int index) {
    return inBackground(() -> blobs.chunk(blob, index));
  }

  private <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, background);
  }
}
