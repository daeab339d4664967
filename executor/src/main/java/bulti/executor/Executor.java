package bulti.executor;

import bulti.core.codec.CodecProvider;
import bulti.core.codec.Codecs;
import bulti.core.files.Folders;
import bulti.core.loading.AddedJars;
import bulti.core.message.AddedFile;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.message.PeerPort;
import bulti.core.message.SharePort;
import bulti.core.message.ShufflePort;
import bulti.core.message.TaskSpec;
import bulti.core.plan.PackedStage;
import bulti.core.plan.ShuffleId;
import bulti.core.settings.Settings;
import bulti.core.task.ExecutorScope;
import bulti.core.task.SharedValues;
import bulti.core.task.TaskBinder;
import bulti.executor.cache.BlockCache;
import bulti.executor.cache.MemorySettings;
import bulti.executor.disk.Scratch;
import bulti.executor.memory.MemoryBudget;
import bulti.executor.shuffle.ShuffleStore;
import bulti.executor.task.TaskRunner;
import bulti.executor.task.TaskServices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  /** What only an executor process has. */
  private record Remote(SharePort shares, Function<ExecutorAddress, PeerPort> peers) {}

  private final ExecutorAddress address;
  private final Scratch scratch;
  private final MemoryBudget budget;
  private final ShuffleStore shuffles;
  private final BlockCache cache;
  private final @Nullable Copies copies;
  private final TaskRunner runner;
  private final ExecutorService background;
  private boolean ended;

  /** The executor inside a local driver, whose broadcasts and files it uses as they are. */
  public static Executor local(
      Settings settings, int slots, TaskBinder binder, DriverPort driver, SharedValues shared)
      throws IOException {
    Endpoint endpoint = new Endpoint("driver", "localhost", 0);
    return new Executor(endpoint, settings, slots, shared.loader(), binder, driver, shared, null);
  }

  /** The executor of a process of its own. */
  public static Executor remote(
      Endpoint endpoint,
      Settings settings,
      int slots,
      ClassLoader loader,
      TaskBinder binder,
      DriverPort driver,
      SharePort shares,
      Function<ExecutorAddress, PeerPort> peers)
      throws IOException {
    Remote remote = new Remote(shares, peers);
    return new Executor(endpoint, settings, slots, loader, binder, driver, null, remote);
  }

  private Executor(
      Endpoint endpoint,
      Settings settings,
      int slots,
      ClassLoader loader,
      TaskBinder binder,
      DriverPort driver,
      @Nullable SharedValues driversOwn,
      @Nullable Remote remote)
      throws IOException {
    long heap = Runtime.getRuntime().maxMemory();
    budget = new MemoryBudget(MemorySettings.budgetBytes(settings, heap), slots);
    AddedJars classpath = new AddedJars(loader);
    CodecProvider codecs = new Codecs(settings, classpath.loader(), driver);
    scratch = Scratch.below(Folders.scratchRoots(settings, System.getenv()));
    try {
      address = addressOf(endpoint, scratch);
      shuffles = new ShuffleStore(scratch);
      BlockCache.Neighbours neighbours =
          remote == null ? null : new BlockCache.Neighbours(address, driver, remote.peers);
      cache = new BlockCache(settings, budget, scratch, codecs, driver::blockChanged, neighbours);
      Copies own =
          remote == null || neighbours == null
              ? null
              : new Copies(
                  neighbours,
                  remote.shares,
                  scratch,
                  classpath,
                  codecs,
                  new BroadcastRoom(budget, cache));
      copies = own;
      Scope scope =
          new Scope(settings, codecs, own != null ? own : Objects.requireNonNull(driversOwn));
      ShufflePort ownShuffles = shuffles;
      runner =
          new TaskRunner(
              new TaskServices(
                  address,
                  scope,
                  binder,
                  driver,
                  budget,
                  scratch,
                  shuffles,
                  peer -> remote == null ? ownShuffles : remote.peers.apply(peer),
                  cache,
                  task -> {
                    if (own != null) {
                      own.files.fetchExpected();
                    }
                  }));
    } catch (IOException | RuntimeException e) {
      scratch.close();
      throw e;
    }
    background = Executors.newCachedThreadPool(work -> newThread(work, classpath.loader()));
  }

  private static ExecutorAddress addressOf(Endpoint endpoint, Scratch scratch) {
    List<String> folders = new ArrayList<>();
    for (Path folder : scratch.folders()) {
      folders.add(folder.toString());
    }
    return new ExecutorAddress(endpoint.id, endpoint.host, endpoint.port, List.copyOf(folders));
  }

  private static Thread newThread(Runnable work, ClassLoader loader) {
    Thread thread = new Thread(work, "executor-background");
    thread.setDaemon(true);
    thread.setContextClassLoader(loader);
    return thread;
  }

  public ExecutorAddress address() {
    return address;
  }

  /** The budget for cached partitions and working memory. */
  public long memoryBytes() {
    return budget.total();
  }

  /** What an executor process answers its peers. */
  public PeerPort peerPort() {
    Copies own = Objects.requireNonNull(copies, "A local executor has no peers.");
    return new PeerService(shuffles, cache, own.parcels, background);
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
  public void addFile(AddedFile file) {
    if (copies != null) {
      copies.files.expect(file);
    }
  }

  /** Returns when the scratch folders are gone. The background threads end once they are idle. */
  @Override
  public synchronized void shutdown() {
    if (!ended) {
      ended = true;
      runner.close();
      cache.drop(dataset -> true).run();
      scratch.close();
    }
  }

  private record Scope(Settings settings, CodecProvider codecs, SharedValues shared)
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
