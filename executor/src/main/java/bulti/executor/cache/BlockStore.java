package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;
import bulti.core.log.Log;
import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.BlockStatus.State;
import bulti.core.plan.Storage;
import bulti.executor.cache.Content.Place;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.MemoryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that one executor holds, and the memory that they take. Room is made by evicting the
 * least recently used blocks that nobody is reading.
 */
final class BlockStore {
  /** Stands for no dataset, where any may be evicted. */
  static final int ANY_DATASET = -1;

  private static final Log LOG = Log.of(BlockStore.class);
  private static final long CANCELLATION_CHECK_MILLIS = 100;

  private final MemoryBudget heap;
  private final MemoryBudget offHeap;
  private final LocalDirs scratch;
  private final CodecProvider codecs;
  private final Consumer<BlockStatus> driver;
  private final Map<BlockId, Block> blocks = new HashMap<>();

  /** The blocks in memory, least recently used first. */
  private final Set<Block> inMemory = new LinkedHashSet<>();

  /** The blocks being made, each with whether it is still wanted. */
  private final Map<BlockId, Boolean> claims = new HashMap<>();

  /** The datasets whose level gained a disk after some of their blocks were stored. */
  private final Set<Integer> backedWithDisk = ConcurrentHashMap.newKeySet();

  BlockStore(
      MemoryBudget heap,
      long offHeapBytes,
      LocalDirs scratch,
      CodecProvider codecs,
      Consumer<BlockStatus> driver) {
    this.heap = heap;
    this.offHeap = new MemoryBudget(offHeapBytes, 1);
    this.scratch = scratch;
    this.codecs = codecs;
    this.driver = driver;
  }

  /** The block, which the caller now reads and must {@link #release}; null if it is not here. */
  synchronized @Nullable Block acquire(BlockId id) {
    Block block = blocks.get(id);
    if (block != null) {
      block.readers++;
      if (inMemory.remove(block)) {
        inMemory.add(block);
      }
    }
    return block;
  }

  /**
   * Acquires the block, waiting if another is making it. Null means that the caller is now the one,
   * and must {@link #fulfil} or {@link #abandon} its claim.
   */
  synchronized @Nullable Block acquireOrClaim(BlockId id, BooleanSupplier cancelled)
      throws InterruptedException {
    while (claims.containsKey(id)) {
      if (cancelled.getAsBoolean()) {
        throw new InterruptedException("The task was killed while it waited for " + id);
      }
      wait(CANCELLATION_CHECK_MILLIS);
    }
    Block block = acquire(id);
    if (block == null) {
      claims.put(id, true);
    }
    return block;
  }

  /** Claims the block if it is neither held nor being made. */
  synchronized boolean tryClaim(BlockId id) {
    return !blocks.containsKey(id) && claims.putIfAbsent(id, true) == null;
  }

  /** Stores a claimed block, unless its dataset was dropped meanwhile, and acquires it. */
  synchronized Block fulfil(BlockId id, Storage storage, Content content) {
    Block block = new Block(id, storage, content);
    block.readers = 1;
    block.removed = !Boolean.TRUE.equals(claims.remove(id));
    if (!block.removed) {
      blocks.put(id, block);
      if (content.place() != Place.DISK) {
        inMemory.add(block);
      }
      driver.accept(block.status(State.STORED));
    }
    notifyAll();
    return block;
  }

  synchronized void abandon(BlockId id) {
    claims.remove(id);
    notifyAll();
  }

  /** Gives up a claim on a block for which there was no room. */
  synchronized void refuse(BlockId id) {
    driver.accept(new BlockStatus(id, State.EVICTED, 0, 0));
    abandon(id);
  }

  void release(Block block) {
    synchronized (this) {
      if (--block.readers > 0 || !block.removed) {
        return;
      }
    }
    discard(block.content);
  }

  /** Frees a content that is in no block, or in none that can still be read. */
  void discard(Content content) {
    if (content.place() != Place.DISK) {
      budgetOf(content.place()).releaseCached(content.bytes());
    }
    content.free();
  }

  /** Drops whatever is held of a block, and tells the driver. */
  void remove(BlockId id) {
    Block block;
    synchronized (this) {
      block = acquire(id);
      if (block == null) {
        return;
      }
      unlist(block);
      driver.accept(new BlockStatus(id, State.REMOVED, 0, 0));
    }
    release(block);
  }

  /** Drops these datasets' blocks, of which the driver knows. The result frees them. */
  synchronized Runnable drop(IntPredicate datasets) {
    backedWithDisk.removeIf(datasets::test);
    claims.replaceAll((id, wanted) -> wanted && !datasets.test(id.dataset()));
    List<Block> dropped = new ArrayList<>(blocks.values());
    dropped.removeIf(block -> !datasets.test(block.id.dataset()));
    for (Block block : dropped) {
      block.readers++;
      unlist(block);
    }
    return () -> dropped.forEach(this::release);
  }

  void backWithDisk(int dataset) {
    backedWithDisk.add(dataset);
  }

  MemoryBudget budgetOf(Place place) {
    return place == Place.OFF_HEAP ? offHeap : heap;
  }

  /** Takes memory for a block of {@code dataset}, evicting blocks of other datasets for it. */
  boolean reserve(Place place, long bytes, int dataset) {
    MemoryBudget budget = budgetOf(place);
    while (!budget.tryCache(bytes)) {
      if (bytes > budget.total() || evictOne(place, dataset) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Frees this much of the heap for running tasks, as far as it can. */
  void evict(long bytes) {
    for (long freed = 0; freed < bytes; ) {
      long more = evictOne(Place.HEAP, ANY_DATASET);
      if (more < 0) {
        return;
      }
      freed += more;
    }
  }

  /** Returns the evicted block's size, or -1 if no block may go. */
  private long evictOne(Place place, int spared) {
    Block victim = chooseVictim(place, spared);
    if (victim == null) {
      return -1;
    }
    Content copy = null;
    try {
      if (victim.storage.disk() || backedWithDisk.contains(victim.id.dataset())) {
        copy = DiskContent.write(victim.content.batches(codecs), scratch);
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn(victim.id + " could not be moved to disk, and will be computed again.", e);
    } finally {
      if (!replace(victim, copy) && copy != null) {
        copy.free();
      }
      release(victim);
    }
    return victim.content.bytes();
  }

  private synchronized @Nullable Block chooseVictim(Place place, int spared) {
    for (Block block : inMemory) {
      if (block.readers == 0 && block.content.place() == place && block.id.dataset() != spared) {
        block.readers++;
        return block;
      }
    }
    return null;
  }

  private synchronized boolean replace(Block victim, @Nullable Content copy) {
    if (victim.removed) {
      return false;
    }
    unlist(victim);
    if (copy == null) {
      driver.accept(new BlockStatus(victim.id, State.EVICTED, 0, 0));
    } else {
      Block moved = new Block(victim.id, victim.storage, copy);
      blocks.put(moved.id, moved);
      driver.accept(moved.status(State.MOVED_TO_DISK));
    }
    return true;
  }

  private void unlist(Block block) {
    block.removed = true;
    blocks.remove(block.id);
    inMemory.remove(block);
  }
}
