package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;
import bulti.core.function.Chain;
import bulti.core.function.Rethrow;
import bulti.core.log.Log;
import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.PeerPort;
import bulti.core.plan.Storage;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.executor.cache.Content.Place;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.MemoryBudget;
import bulti.executor.pipeline.PartitionCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An executor's cache, as tasks and peers use it. */
public final class BlockCache implements PartitionCache {
  private static final Log LOG = Log.of(BlockCache.class);

  /** A peer's block is copied whole before it is read, so that losing the peer loses no task. */
  private static final Storage BORROWED = new Storage(true, true, false, false, 1);

  private final BlockStore store;
  private final Unroller unroller;
  private final PeerBlocks peerBlocks;
  private final CodecProvider codecs;
  private final @Nullable PeerExecutors peerExecutors;
  private final Map<TaskScope, PinnedBlocks> pinned = new ConcurrentHashMap<>();

  /** A cache that {@code budget} may evict from. It has no neighbours in local mode. */
  public BlockCache(
      Settings settings,
      MemoryBudget budget,
      LocalDirs scratch,
      CodecProvider codecs,
      Consumer<BlockStatus> changes,
      @Nullable PeerExecutors peerExecutors) {
    this.codecs = codecs;
    this.peerExecutors = peerExecutors;
    store = new BlockStore(budget, MemorySettings.offHeapBytes(settings), scratch, codecs, changes);
    unroller = new Unroller(store, scratch, codecs);
    peerBlocks = new PeerBlocks(store, codecs, settings.get(CoreSettings.NETWORK_TIMEOUT));
    budget.evictWith(store::evict);
  }

  @Override
  public Iterator<@Nullable Object> getOrCompute(
      BlockId id, Storage storage, TaskScope scope, Supplier<Iterator<@Nullable Object>> compute) {
    PinnedBlocks lent = pinned.computeIfAbsent(scope, task -> new PinnedBlocks(store, codecs));
    try {
      Iterator<@Nullable Object> borrowed = lent.readBorrowed(id);
      if (borrowed != null) {
        return borrowed;
      }
      Block block;
      while ((block = store.acquireOrClaim(id, scope::isCancelled)) != null) {
        if (block.content.isSound()) {
          return lent.read(block);
        }
        LOG.warn("The file of " + id + " is damaged or gone. The partition is computed again.");
        store.remove(id);
        store.release(block);
      }
      return make(id, storage, scope, lent, compute);
    } catch (IOException | InterruptedException e) {
      throw Rethrow.unchecked(e);
    }
  }

  private Iterator<@Nullable Object> make(
      BlockId id,
      Storage storage,
      TaskScope scope,
      PinnedBlocks lent,
      Supplier<Iterator<@Nullable Object>> compute)
      throws IOException {
    Content borrowed;
    Unroller.Result result = null;
    try {
      borrowed = borrow(id);
      if (borrowed == null) {
        result = unroller.unroll(compute.get(), storage, roomFor(id));
      }
    } finally {
      if (result == null) {
        store.abandon(id);
      }
    }
    if (result instanceof Unroller.Whole whole) {
      if (scope.isCutShort()) {
        store.abandon(id);
        store.discard(whole.content());
        throw new CancellationException("The task's input broke off while it computed " + id + ".");
      }
      Block block = store.fulfil(id, storage, whole.content());
      lent.stored.put(id, storage);
      return lent.read(block);
    }
    if (result instanceof Unroller.Overflow overflow) {
      store.refuse(id);
      return Chain.of(lent.readOnce(overflow.head()), overflow.rest());
    }
    return lent.keepBorrowed(id, Objects.requireNonNull(borrowed));
  }

  private Unroller.Room roomFor(BlockId id) {
    return (place, bytes) -> store.reserve(place, bytes, id.dataset());
  }

  private @Nullable Content borrow(BlockId id) {
    if (peerExecutors == null) {
      return null;
    }
    for (ExecutorAddress holder : peerExecutors.holders(id)) {
      Content content =
          copy(id, holder, BORROWED, (place, bytes) -> store.budgetOf(place).tryCache(bytes));
      if (content != null) {
        return content;
      }
    }
    return null;
  }

  private @Nullable Content copy(
      BlockId id, ExecutorAddress holder, Storage storage, Unroller.Room room) {
    PeerPort peer = Objects.requireNonNull(peerExecutors).portOf(holder);
    try (Batches.Reader batches = PeerBlocks.read(peer, id)) {
      return batches == null ? null : unroller.keep(batches, storage, room);
    } catch (IOException e) {
      LOG.warn(id + " could not be read from executor " + holder.id() + ": " + e.getMessage());
      return null;
    }
  }

  /**
   * The blocks that a failed attempt stored go with it. Their functions' completion listeners
   * belong to the computation, and only a successor that computes them again can run those to
   * success.
   */
  @Override
  public void taskEnded(TaskScope scope, boolean succeeded) {
    PinnedBlocks lent = pinned.remove(scope);
    if (lent == null) {
      return;
    }
    lent.returnAll();
    for (Map.Entry<BlockId, Storage> stored : lent.stored.entrySet()) {
      if (!succeeded) {
        store.remove(stored.getKey());
      } else if (stored.getValue().replicas() > 1 && peerExecutors != null) {
        spread(stored.getKey(), stored.getValue(), peerExecutors);
      }
    }
  }

  private static void spread(BlockId id, Storage storage, PeerExecutors peerExecutors) {
    List<CompletableFuture<Boolean>> copies = new ArrayList<>();
    for (ExecutorAddress target : peerExecutors.replicaTargets(id, storage.replicas() - 1)) {
      copies.add(
          peerExecutors
              .portOf(target)
              .replicate(id, storage, peerExecutors.self())
              .exceptionally(unreachable -> false));
    }
    long held = 1 + copies.stream().filter(CompletableFuture::join).count();
    if (held < storage.replicas()) {
      LOG.warn(id + " is held by " + held + " of the " + storage.replicas() + " executors wanted.");
    }
  }

  /** As {@link PeerPort#replicate}, but it blocks. A replica is kept serialized. */
  public boolean replicate(BlockId id, Storage storage, ExecutorAddress holder) {
    if (!store.tryClaim(id)) {
      return true;
    }
    Content content = null;
    try {
      content = copy(id, holder, storage, roomFor(id));
    } finally {
      if (content == null) {
        store.abandon(id);
      } else {
        store.release(store.fulfil(id, storage, content));
      }
    }
    return content != null;
  }

  /** As {@link PeerPort#openBlock}. */
  public long openBlock(BlockId id) {
    return peerBlocks.open(id);
  }

  /** As {@link PeerPort#nextPiece}, but it blocks. */
  public byte[] nextPiece(long reading) {
    return peerBlocks.nextPiece(reading);
  }

  /** Takes heap for something else that is kept, evicting for it; false if there is not enough. */
  public boolean reserve(long bytes) {
    return store.reserve(Place.HEAP, bytes, BlockStore.ANY_DATASET);
  }

  /** From now on the dataset's blocks move to disk when they are evicted. */
  public void backWithDisk(int dataset) {
    store.backWithDisk(dataset);
  }

  /** Makes these datasets' blocks unreadable at once. The result frees them, and may block. */
  public Runnable drop(IntPredicate datasets) {
    return store.drop(datasets);
  }
}
