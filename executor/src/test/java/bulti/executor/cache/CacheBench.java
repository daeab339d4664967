package bulti.executor.cache;

import bulti.core.codec.ClassTable;
import bulti.core.codec.Codecs;
import bulti.core.codec.MemoryClassTable;
import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.PeerPort;
import bulti.core.plan.Storage;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.MemoryBudget;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Caches that reach each other by direct calls, with the driver's part of keeping track. */
final class CacheBench {
  static final Storage OBJECTS = new Storage(false, true, false, true, 1);
  static final Storage BYTES = new Storage(false, true, false, false, 1);
  static final Storage OBJECTS_OR_DISK = new Storage(true, true, false, true, 1);
  static final Storage BYTES_OR_DISK = new Storage(true, true, false, false, 1);
  static final Storage DISK = new Storage(true, false, false, false, 1);
  static final Storage OFF_HEAP = new Storage(true, true, true, false, 1);

  final AtomicLong computed = new AtomicLong();
  final AtomicLong largestPiece = new AtomicLong();
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final ClassTable classes = new MemoryClassTable();
  private final Path folder;

  CacheBench(Path folder) {
    this.folder = folder;
  }

  Node add(long budget, String... offHeap) throws IOException {
    Node node = new Node("e" + nodes.size(), budget, offHeap);
    nodes.put(node.address.id(), node);
    return node;
  }

  static List<Object> words(int count) {
    return IntStream.range(0, count).<Object>mapToObj(n -> n == 3 ? null : "word " + n).toList();
  }

  /** A task's identity, and whether it was killed, is all that the cache asks of it. */
  static TaskScope task(AtomicBoolean killed) {
    return (TaskScope)
        Proxy.newProxyInstance(
            CacheBench.class.getClassLoader(),
            new Class<?>[] {TaskScope.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "hashCode" -> System.identityHashCode(self);
                  case "equals" -> self == arguments[0];
                  case "isCancelled", "isCutShort" -> killed.get();
                  default -> throw new UnsupportedOperationException(method.getName());
                });
  }

  static TaskScope task() {
    return task(new AtomicBoolean());
  }

  final class Node implements PeerExecutors, PeerPort {
    final List<BlockStatus> changes = new CopyOnWriteArrayList<>();
    final ExecutorAddress address;
    final MemoryBudget budget;
    final LocalDirs scratch;
    final BlockCache cache;
    int piecesBeforeDying = Integer.MAX_VALUE;

    Node(String id, long bytes, String[] offHeap) throws IOException {
      Settings settings =
          offHeap.length == 0
              ? Settings.DEFAULTS
              : new Settings(
                  Map.of(
                      "spark.memory.offHeap.enabled",
                      "true",
                      "spark.memory.offHeap.size",
                      offHeap[0]));
      address = new ExecutorAddress(id, "localhost", 0, List.of());
      budget = new MemoryBudget(bytes, 1);
      scratch = LocalDirs.below(List.of(folder.resolve(id + "a"), folder.resolve(id + "b")));
      cache =
          new BlockCache(
              settings,
              budget,
              scratch,
              new Codecs(settings, getClass().getClassLoader(), classes),
              changes::add,
              this);
    }

    Iterator<Object> open(BlockId id, Storage storage, TaskScope task, List<Object> records) {
      return cache.getOrCompute(
          id,
          storage,
          task,
          () -> records.stream().peek(record -> computed.incrementAndGet()).iterator());
    }

    /** Reads a partition in a task that succeeds. */
    List<Object> read(BlockId id, Storage storage, List<Object> records) {
      TaskScope task = task();
      List<Object> found = new ArrayList<>();
      Iterator<Object> pass = open(id, storage, task, records);
      if (pass.hasNext()) {
        found.add(pass.next());
      }
      pass.forEachRemaining(found::add);
      cache.taskEnded(task, true);
      return found;
    }

    BlockStatus last(BlockId id) {
      return changes.stream()
          .filter(change -> change.block().equals(id))
          .reduce((a, b) -> b)
          .orElse(null);
    }

    List<Path> files() throws IOException {
      List<Path> files = new ArrayList<>();
      for (Path each : scratch.folders()) {
        try (Stream<Path> listed = Files.list(each)) {
          files.addAll(listed.toList());
        }
      }
      return files;
    }

    boolean isBudgetFree() {
      boolean free = budget.tryCache(budget.total());
      boolean overdrawn = budget.tryCache(1);
      budget.releaseCached((free ? budget.total() : 0) + (overdrawn ? 1 : 0));
      return free && !overdrawn;
    }

    private Stream<Node> others() {
      return nodes.values().stream().filter(node -> !node.equals(this));
    }

    @Override
    public ExecutorAddress self() {
      return address;
    }

    @Override
    public PeerPort portOf(ExecutorAddress peer) {
      return nodes.get(peer.id());
    }

    @Override
    public List<ExecutorAddress> holders(BlockId block) {
      return others()
          .filter(node -> node.last(block) != null && node.last(block).held())
          .map(node -> node.address)
          .toList();
    }

    @Override
    public List<ExecutorAddress> replicaTargets(BlockId block, int count) {
      return others().limit(count).map(node -> node.address).toList();
    }

    @Override
    public CompletableFuture<Long> openBlock(BlockId block) {
      return CompletableFuture.completedFuture(cache.openBlock(block));
    }

    @Override
    public CompletableFuture<byte[]> nextPiece(long reading) {
      if (piecesBeforeDying-- <= 0) {
        return CompletableFuture.failedFuture(new IOException("The connection was reset."));
      }
      return CompletableFuture.supplyAsync(
          () -> {
            byte[] piece = cache.nextPiece(reading);
            largestPiece.accumulateAndGet(piece.length, Math::max);
            return piece;
          },
          Runnable::run);
    }

    @Override
    public CompletableFuture<Boolean> replicate(
        BlockId block, Storage storage, ExecutorAddress holder) {
      return CompletableFuture.completedFuture(cache.replicate(block, storage, holder));
    }

    @Override
    public CompletableFuture<byte[]> chunk(long blob, int index) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<List<Extent>> locate(long[] tasks, int partition) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<List<byte[]>> read(List<Extent> extents) {
      throw new UnsupportedOperationException();
    }
  }
}
