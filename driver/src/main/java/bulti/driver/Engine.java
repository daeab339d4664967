package bulti.driver;

import bulti.core.codec.ClassTable;
import bulti.core.codec.CodecProvider;
import bulti.core.codec.MemoryClassTable;
import bulti.core.function.Rethrow;
import bulti.core.plan.Dataset;
import bulti.core.plan.Sink;
import bulti.core.plan.Storage;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import bulti.driver.event.Event;
import bulti.driver.event.JobProperties;
import bulti.driver.event.Listener;
import bulti.driver.event.ListenerProvider;
import bulti.driver.local.LocalMaster;
import bulti.driver.local.LocalSupply;
import bulti.driver.scheduler.Scheduler;
import bulti.driver.scheduler.SchedulerSettings;
import bulti.driver.scheduler.Signal;
import bulti.driver.share.Shares;
import bulti.driver.status.CacheStatus;
import bulti.driver.status.ExecutorStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.StageStatus;
import bulti.driver.supply.ExecutorSupply;
import bulti.driver.supply.ExecutorSupply.Application;
import bulti.driver.supply.ExecutorSupplyProvider;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One application's driver. Safe for any thread. */
public final class Engine {
  private final Settings settings;
  private final Application application;
  private final ExecutorSupply supply;
  private final Shares shares;
  private final Switchboard board;
  private final SchedulerLoop loop;
  private final Submitter submitter;
  private final Persistence persistence;
  private final Checkpoints checkpoints;
  private final int defaultParallelism;
  private final AtomicInteger nextDataset = new AtomicInteger();
  private final List<Runnable> stopActions = new CopyOnWriteArrayList<>();
  private final Thread shutdownHook = new Thread(this::stopAtExit, "bulti-shutdown");
  private final AtomicBoolean stopping = new AtomicBoolean();
  private final CountDownLatch stopped = new CountDownLatch(1);

  private Engine(Application application, ExecutorSupply supply, Shares shares, Switchboard board) {
    this.settings = board.settings().with(CoreSettings.APP_ID.key(), application.id());
    this.application = application;
    this.supply = supply;
    this.shares = shares;
    this.board = board;
    loop = board.loop;
    submitter = board.submitter;
    persistence = new Persistence(loop, board.reaper);
    checkpoints = new Checkpoints(board.planner, loop, submitter, persistence, board.reaper);
    defaultParallelism =
        settings
            .find(DriverSettings.DEFAULT_PARALLELISM)
            .orElse(Math.max(application.requestedCores(), isLocal() ? 1 : 2));
  }

  /**
   * Starts the application on the settings' master.
   *
   * @throws IllegalArgumentException if the master is unknown or a setting is bad
   */
  public static Engine start(Settings given, TaskBinder binder, ClassLoader loader)
      throws IOException {
    LocalMaster local = LocalMaster.parse(given.get(CoreSettings.MASTER));
    Settings settings =
        local == null
            ? given
            : given
                .with(SchedulerSettings.MAX_FAILURES.key(), Integer.toString(local.maxFailures()))
                .with(CoreSettings.APP_ID.key(), LocalSupply.newApplicationId());
    Chores chores = new Chores();
    ClassTable classes = new MemoryClassTable();
    Shares shares = new Shares(settings, loader, classes, local != null);
    List<Listener> listeners = new ArrayList<>();
    ExecutorSupply started = null;
    try {
      ExecutorSupply supply =
          local == null ? findSupply(settings) : new LocalSupply(local.threads(), shares);
      for (ListenerProvider provider : load(ListenerProvider.class)) {
        listeners.addAll(provider.listenersFor(settings));
      }
      Switchboard board =
          new Switchboard(settings, binder, shares, classes, supply, listeners, chores);
      shares.addConfigured();
      Application application = supply.start(board);
      started = supply;
      Engine engine = new Engine(application, supply, shares, board);
      engine.open();
      for (Listener listener : listeners) {
        listener.attach(engine::stop);
      }
      return engine;
    } catch (Throwable failure) {
      if (started != null) {
        started.stop(1);
      }
      EventBus.closeAll(listeners);
      shares.close();
      chores.close();
      throw failure;
    }
  }

  /** The settings, with the application's id among them. */
  public Settings settings() {
    return settings;
  }

  public Application application() {
    return application;
  }

  /** In milliseconds since the epoch. */
  public long startTime() {
    return board.chores.startTime();
  }

  public boolean isLocal() {
    return supply instanceof LocalSupply;
  }

  public @Nullable String webAddress() {
    return board.webAddress();
  }

  public int defaultParallelism() {
    return defaultParallelism;
  }

  /** Ids grow, so a dataset's is higher than its parents'. */
  public int newDatasetId() {
    return nextDataset.getAndIncrement();
  }

  public CodecProvider codecs() {
    return board.codecs;
  }

  /** The application's broadcasts and added files. */
  public Shares shares() {
    return shares;
  }

  public void addListener(Listener listener) {
    board.events.add(listener);
  }

  /** Submits a job whose results are kept until it ends, so that any of them can be redone. */
  public Job collect(JobRequest request) {
    prepare(request.dataset(), request.origin());
    return submitter.collect(request, null);
  }

  /** Submits a job whose results are handed over as they come, or whose tasks have side effects. */
  public Job stream(JobRequest request, ResultHandler handler) {
    prepare(request.dataset(), request.origin());
    return submitter.collect(request, handler);
  }

  /** Opens the sink, writes every partition, and commits or aborts. */
  public void save(Dataset dataset, Sink sink, Origin origin) throws IOException {
    prepare(dataset, origin);
    submitter.save(dataset, sink, origin);
  }

  /** Sets the dataset's storage. The engine holds the dataset weakly. */
  public void persist(Dataset dataset, Storage storage) {
    persistence.persist(dataset, storage);
  }

  public void unpersist(Dataset dataset, boolean blocking) {
    persistence.unpersist(dataset, blocking && !isStopped());
  }

  /** The persisted datasets that are still reachable, by id. */
  public List<Dataset> persisted() {
    return persistence.persisted();
  }

  public CacheStatus cacheStatus(Dataset dataset) {
    return loop.ask(scheduler -> scheduler.cacheStatus(dataset.id()));
  }

  /** Marks the dataset: the next job that needs it first writes it and cuts its lineage. */
  public void checkpoint(Dataset dataset, Checkpoint checkpoint) {
    checkpoints.mark(dataset, checkpoint);
  }

  /** As {@link #checkpoint}, into the executors' caches. Persists the dataset, with disk. */
  public void localCheckpoint(Dataset dataset) {
    checkpoints.mark(dataset, null);
  }

  /** Whether a checkpoint of either kind has been made. */
  public boolean isCheckpointed(Dataset dataset) {
    return checkpoints.isCheckpointed(dataset);
  }

  /** The hosts that have this partition cached, or else hold its input. */
  public List<String> preferredHosts(Dataset dataset, int partition) {
    return persistence.preferredHosts(dataset, partition);
  }

  /** Gives the accumulator an id. The engine holds it weakly. */
  public long register(Accumulator accumulator) {
    return board.accumulators.register(accumulator);
  }

  /** Here and below, the job's failure reads "Job N cancelled " and the reason. */
  public void cancelJob(int job, String reason) {
    submitter.cancel(job, reason);
  }

  public void cancelStage(int stage, String reason) {
    loop.post(new Signal.StageCancelled(stage, reason));
  }

  public void cancelGroup(String group, boolean futureJobsToo, String reason) {
    Objects.requireNonNull(group, "The job group is null.");
    submitter.cancelGroup(group, futureJobsToo, reason);
  }

  public void cancelTag(String tag, String reason) {
    Objects.requireNonNull(tag, "The job tag is null.");
    loop.post(
        new Signal.JobsCancelled(
            job -> JobProperties.tags(job.properties()).contains(tag), reason));
  }

  public void cancelAll() {
    loop.post(new Signal.JobsCancelled(job -> true, "as part of cancellation of all jobs"));
  }

  /** Kills one attempt, which is then tried again. False if it is not running. */
  public boolean killTask(long task, boolean interrupt, String reason) {
    boolean running = loop.ask(scheduler -> scheduler.isRunning(task));
    loop.post(new Signal.TaskKilled(task, interrupt, reason));
    return running;
  }

  /** Running and recent jobs, oldest first. */
  public List<JobStatus> jobs() {
    return loop.ask(scheduler -> board.status.jobs());
  }

  /** The stages of those jobs. */
  public List<StageStatus> stages() {
    return loop.ask(scheduler -> board.status.stages());
  }

  public List<ExecutorStatus> executors() {
    return loop.ask(Scheduler::executors);
  }

  /** Runs once the engine has stopped, also from its shutdown hook. */
  public void onStop(Runnable action) {
    stopActions.add(action);
  }

  public boolean isStopped() {
    return stopping.get();
  }

  /** Cancels all jobs and ends the application. Later jobs get an IllegalStateException. */
  public void stop(int exitCode) {
    if (!stopping.compareAndSet(false, true)) {
      return;
    }
    try {
      loop.post(new Signal.Halted("because SparkContext was shut down", true));
      // Once this is answered, the events of the cancelled jobs are on their way.
      var unused = executors();
      submitter.awaitSaves();
      board.events.close(new Event.ApplicationEnded(board.now(), exitCode));
      supply.stop(exitCode);
    } finally {
      shares.close();
      board.chores.close();
      stopped.countDown();
      removeShutdownHook();
      stopActions.forEach(Runnable::run);
    }
  }

  private void open() {
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    loop.post(new Signal.Started(application.requestedCores()));
    board.events.open(
        new Event.ApplicationStarted(
            startTime(),
            application.id(),
            application.attempt(),
            settings.find(CoreSettings.APP_NAME).orElse(application.id()),
            application.user(),
            settings,
            supply.webProxies()));
  }

  private void prepare(Dataset dataset, Origin origin) {
    if (isStopped()) {
      throw new IllegalStateException("Cannot run a job on a stopped SparkContext.");
    }
    try {
      checkpoints.makeFor(dataset, origin);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** The JVM must not end while another thread is halfway through stopping. */
  private void stopAtExit() {
    stop(0);
    Waits.patiently(
        60,
        nanos -> {
          var unused = stopped.await(nanos, TimeUnit.NANOSECONDS);
        });
  }

  private void removeShutdownHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException e) {
      // The JVM is shutting down, and the hook is what runs this.
    }
  }

  private static ExecutorSupply findSupply(Settings settings) {
    for (ExecutorSupplyProvider provider : load(ExecutorSupplyProvider.class)) {
      ExecutorSupply supply = provider.supplyFor(settings);
      if (supply != null) {
        return supply;
      }
    }
    throw new IllegalArgumentException(
        "Could not parse Master URL: '%s'. Bulti runs on yarn, local, local[N], local[*] and local[N,F]."
            .formatted(settings.get(CoreSettings.MASTER)));
  }

  private static <T> ServiceLoader<T> load(Class<T> service) {
    return ServiceLoader.load(service, Engine.class.getClassLoader());
  }
}
