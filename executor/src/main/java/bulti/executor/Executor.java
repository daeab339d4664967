package bulti.executor;

import bulti.core.bytes.CodecProvider;
import bulti.core.message.AddedFile;
import bulti.core.message.BlockId;
import bulti.core.message.BroadcastPort;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.message.PackedStage;
import bulti.core.message.PeerPort;
import bulti.core.message.ShufflePort;
import bulti.core.message.TaskSpec;
import bulti.core.message.ThreadStack;
import bulti.core.plan.ShuffleId;
import bulti.core.settings.Settings;
import bulti.core.task.ExecutorScope;
import bulti.core.task.SharedValues;
import bulti.core.task.TaskBinder;
import bulti.executor.cache.BlockCache;
import bulti.executor.cache.PeerExecutors;
import bulti.executor.shuffle.ShuffleStore;
import bulti.executor.task.TaskRunner;
import bulti.executor.task.TaskServices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs tasks and keeps what they leave: shuffle files, cached partitions, broadcasts and files. */
public final class Executor implements ExecutorPort {
  /** Where an executor process listens for its peers. */
  public record Endpoint(String id, String host, int port) {}

  private final ExecutorResources resources;
  private final ShuffleStore shuffles;
  private final BlockCache cache;
  private final @Nullable BroadcastClient copies;
  private final TaskRunner runner;
  private final ExecutorService background;
  private boolean ended;

  /** The executor inside a local driver, whose broadcasts and files it uses as they are. */
  public static Executor local(
      Settings settings, int slots, TaskBinder binder, DriverPort driver, SharedValues shared)
      throws IOException {
    Endpoint endpoint = new Endpoint("driver", "localhost", 0);
    ExecutorResources resources =
        ExecutorResources.open(endpoint, settings, slots, shared.loader(), driver);
    try {
      return new Executor(resources, binder, resources.newCache(null), shared, Executor::noPeer);
    } catch (RuntimeException e) {
      resources.scratch().close();
      throw e;
    }
  }

  /** The executor of a process of its own. */
  public static Executor remote(
      Endpoint endpoint,
      Settings settings,
      int slots,
      ClassLoader loader,
      TaskBinder binder,
      DriverPort driver,
      BroadcastPort shares,
      Function<ExecutorAddress, PeerPort> peers)
      throws IOException {
    ExecutorResources resources = ExecutorResources.open(endpoint, settings, slots, loader, driver);
    try {
      BlockCache cache = resources.newCache(new Cluster(resources.address(), driver, peers));
      BroadcastClient copies = new BroadcastClient(resources, shares, peers, cache);
      return new Executor(resources, binder, cache, copies, peers::apply);
    } catch (IOException | RuntimeException e) {
      resources.scratch().close();
      throw e;
    }
  }

  private Executor(
      ExecutorResources resources,
      TaskBinder binder,
      BlockCache cache,
      SharedValues shared,
      Function<ExecutorAddress, ShufflePort> peers) {
    this.resources = resources;
    this.cache = cache;
    BroadcastClient own = shared instanceof BroadcastClient copied ? copied : null;
    copies = own;
    shuffles =
        own == null
            ? new ShuffleStore(resources.scratch(), resources.budget())
            : new ShuffleStore(resources.scratch());
    background = Executors.newCachedThreadPool(work -> newThread(work, shared.loader()));
    runner =
        new TaskRunner(
            new TaskServices(
                resources.address(),
                new Scope(
                    resources.address().id(), resources.settings(), resources.codecs(), shared),
                binder,
                resources.driver(),
                resources.budget(),
                resources.scratch(),
                shuffles,
                peers,
                cache,
                own == null ? task -> {} : task -> own.files.fetchExpected()));
  }

  private static ShufflePort noPeer(ExecutorAddress peer) {
    throw new IllegalStateException("A local executor has no peer " + peer.id() + ".");
  }

  private static Thread newThread(Runnable work, ClassLoader loader) {
    Thread thread = new Thread(work, "executor-background");
    thread.setDaemon(true);
    thread.setContextClassLoader(loader);
    return thread;
  }

  public ExecutorAddress address() {
    return resources.address();
  }

  /** The budget for cached partitions and working memory. */
  public long memoryBytes() {
    return resources.budget().total();
  }

  /** What an executor process answers its peers. */
  public PeerPort peerPort() {
    BroadcastClient own = Objects.requireNonNull(copies, "A local executor has no peers.");
    return new PeerService(shuffles, cache, own.blobs, background);
  }

  public boolean hasHadTasks() {
    return runner.hasHadTasks();
  }

  @Override
  public void defineStage(long code, PackedStage stage) {
    runner.defineStage(code, stage);
  }

  @Override
  public void forgetStage(long code) {
    runner.forgetStage(code);
  }

  @Override
  public void launch(List<TaskSpec> tasks) {
    runner.launch(tasks);
  }

  @Override
  public void kill(long task, boolean interrupt, String reason) {
    runner.kill(task, interrupt, reason);
  }

  @Override
  public void dropShuffle(ShuffleId shuffle) {
    runner.dropShuffle(shuffle);
  }

  @Override
  public CompletableFuture<Map<Long, Integer>> adoptMapOutputs(
      List<String> folders, Map<Long, ShuffleId> tasks) {
    List<Path> paths = folders.stream().map(Path::of).toList();
    return CompletableFuture.supplyAsync(() -> shuffles.adopt(paths, tasks), background);
  }

  @Override
  public void backWithDisk(int dataset) {
    cache.backWithDisk(dataset);
  }

  @Override
  public CompletableFuture<?> dropDataset(int dataset) {
    return CompletableFuture.runAsync(cache.drop(held -> held == dataset), background);
  }

  @Override
  public CompletableFuture<?> dropBroadcast(long broadcast) {
    return copies == null
        ? CompletableFuture.completedFuture(null)
        : CompletableFuture.runAsync(copies.broadcasts.drop(broadcast), background);
  }

  @Override
  public CompletableFuture<List<ThreadStack>> dumpThreads() {
    return CompletableFuture.supplyAsync(
        () -> ThreadStack.dump(runner.tasksByThread()), background);
  }

  @Override
  public void addFile(AddedFile file) {
    if (copies != null) {
      copies.files.expect(file);
    }
  }

  /** Returns when the scratch folders are gone. The background threads end once they are idle. */
  @Override
  public synchronized void shutdown() {
    stopWork();
    resources.scratch().close();
  }

  /** Ends the executor, and leaves its map outputs for another on this host to take over. */
  public synchronized void retire() {
    stopWork();
    resources.scratch().closeKeeping(ShuffleStore::isOutputFile);
  }

  private void stopWork() {
    if (!ended) {
      ended = true;
      runner.close();
      cache.drop(dataset -> true).run();
      shuffles.discardHeld();
    }
  }

  private record Cluster(
      ExecutorAddress self, DriverPort driver, Function<ExecutorAddress, PeerPort> peers)
      implements PeerExecutors {
    @Override
    public List<ExecutorAddress> holders(BlockId block) {
      return driver.holders(block);
    }

    @Override
    public List<ExecutorAddress> replicaTargets(BlockId block, int count) {
      return driver.replicaTargets(block, count);
    }

    @Override
    public PeerPort portOf(ExecutorAddress peer) {
      return peers.apply(peer);
    }
  }

  private record Scope(String id, Settings settings, CodecProvider codecs, SharedValues shared)
      implements ExecutorScope {
    @Override
    public ClassLoader loader() {
      return shared.loader();
    }

    @Override
    public @Nullable Object broadcast(long id) {
      return shared.broadcastValue(id);
    }

    @Override
    public Path filesFolder() {
      return shared.filesFolder();
    }
  }
}
