package bulti.driver;

import bulti.core.bytes.CodecProvider;
import bulti.core.codec.ClassTable;
import bulti.core.codec.Codecs;
import bulti.core.codec.MemoryClassTable;
import bulti.core.jvm.Threads;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import bulti.driver.broadcast.BroadcastManager;
import bulti.driver.event.Event;
import bulti.driver.local.LocalMaster;
import bulti.driver.local.LocalSupply;
import bulti.driver.scheduler.Scheduler;
import bulti.driver.scheduler.SchedulerSettings;
import bulti.driver.scheduler.Signal;
import bulti.driver.stage.Planner;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorSupply;
import bulti.driver.supply.ExecutorSupply.Application;
import bulti.driver.supply.ExecutorSupplyProvider;
import bulti.driver.supply.UnknownMasterException;
import java.io.IOException;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One application's driver: builds its parts, starts and stops them. Safe for any thread. */
public final class Engine {
  private static final long STOP_AT_EXIT_SECONDS = 60;

  private final DriverTimer timer = new DriverTimer();
  private final SchedulerLoop loop = new SchedulerLoop(timer);
  private final JobCancellation cancellation = new JobCancellation(loop);
  private final AtomicInteger nextDataset = new AtomicInteger();
  private final AtomicBoolean stopping = new AtomicBoolean();
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
  private final Thread shutdownHook = new Thread(this::stopAtExit, "bulti-shutdown");
  private final BroadcastManager broadcastManager;
  private final CodecProvider codecs;
  private final Accumulators accumulators;
  private final EventBus events;
  private final ExecutorSupply supply;
  private final CacheManager cacheManager;
  private final CheckpointRegistry checkpoints;
  private final JobSubmitter submitter;
  private final JobRunner jobs;
  private final Application application;
  private final Settings settings;

  private Engine(Settings given, @Nullable LocalMaster local, TaskBinder binder, ClassLoader loader)
      throws IOException {
    ClassTable classes = new MemoryClassTable();
    ContextCleaner cleaner = new ContextCleaner(given, timer);
    broadcastManager = new BroadcastManager(given, loader, classes, local != null);
    accumulators = new Accumulators(broadcastManager.loader(), cleaner);
    ThreadDumps threadDumps = new ThreadDumps(loop);
    events =
        new EventBus(
            new ApplicationStatus(given, System::currentTimeMillis), accumulators, threadDumps);
    events.status().observe(new LongTaskSampler(events, timer::now));
    try {
      codecs = new Codecs(given, broadcastManager.loader(), classes);
      supply =
          local == null ? findSupply(given) : new LocalSupply(local.threads(), broadcastManager);
      for (ListenerProvider provider : load(ListenerProvider.class)) {
        provider.register(given, events);
      }
      DriverEnvironment environment =
          new DriverEnvironment(
              timer, loop, events, accumulators, supply, broadcastManager, cleaner);
      loop.start(new Scheduler(given, local != null, environment));
      Planner planner =
          new Planner(
              local != null,
              supply::racksOf,
              (lease, stage) ->
                  cleaner.whenUnreachable(
                      lease, () -> loop.post(new Signal.ShuffleUnreachable(stage))));
      submitter =
          new JobSubmitter(
              planner, loop, cancellation, accumulators, codecs, broadcastManager.loader(), events);
      cacheManager = new CacheManager(loop, cleaner, stopping::get);
      checkpoints = new CheckpointRegistry(planner, loop, submitter, cacheManager, cleaner);
      jobs = new JobRunner(submitter, checkpoints, broadcastManager, stopping::get);
      broadcastManager.addConfigured();
      ExecutorPool executors =
          new ExecutorRegistry(
              given
                  .with(CoreSettings.START_TIME.key(), Long.toString(timer.startTime()))
                  .with(CoreSettings.EXECUTOR_ID.key(), "driver"),
              binder,
              environment,
              executor ->
                  new DriverEndpoint(executor, loop, classes, codecs(), broadcastManager.loader()));
      application = supply.start(executors);
      settings = executors.settings().with(CoreSettings.APP_ID.key(), application.id());
    } catch (Throwable failure) {
      events.close(null);
      release();
      throw failure;
    }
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
    Engine engine = new Engine(settings, local, binder, loader);
    try {
      engine.open();
    } catch (Throwable failure) {
      engine.stop(1);
      throw failure;
    }
    return engine;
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
    return timer.startTime();
  }

  public boolean isLocal() {
    return supply instanceof LocalSupply;
  }

  public @Nullable String webAddress() {
    return events.webAddress();
  }

  public int defaultParallelism() {
    return settings
        .find(DriverSettings.DEFAULT_PARALLELISM)
        .orElse(Math.max(application.requestedCores(), isLocal() ? 1 : 2));
  }

  /** Ids grow, so a dataset's is higher than its parents'. */
  public int newDatasetId() {
    return nextDataset.getAndIncrement();
  }

  public CodecProvider codecs() {
    return codecs;
  }

  /** The application's broadcasts and added files. */
  public BroadcastManager broadcastManager() {
    return broadcastManager;
  }

  public JobRunner jobs() {
    return jobs;
  }

  public JobCancellation cancellation() {
    return cancellation;
  }

  public CacheManager cacheManager() {
    return cacheManager;
  }

  public CheckpointRegistry checkpoints() {
    return checkpoints;
  }

  public Accumulators accumulators() {
    return accumulators;
  }

  public ListenerRegistry listeners() {
    return events;
  }

  /**
   * Answers as of all that has happened before the question, which runs under the status's lock and
   * must copy what it returns.
   */
  public <T extends @Nullable Object> T readStatus(Function<ApplicationStatus, T> question) {
    loop.flush();
    events.flush();
    synchronized (events.status()) {
      return question.apply(events.status());
    }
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
      // After this, the events of the cancelled jobs are on their way.
      loop.flush();
      submitter.awaitSaves();
      events.close(new Event.ApplicationEnded(timer.now(), exitCode));
      supply.summarize(events.summary());
      supply.stop(exitCode);
    } finally {
      release();
      stopped.complete(true);
      Threads.removeShutdownHook(shutdownHook);
    }
  }

  private void open() {
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    loop.post(new Signal.Started(application.requestedCores()));
    events.open(
        new Event.ApplicationStarted(
            startTime(),
            application.id(),
            application.attempt(),
            settings.find(CoreSettings.APP_NAME).orElse(application.id()),
            application.user(),
            settings,
            supply.webProxies()),
        this::stop);
  }

  private void release() {
    broadcastManager.close();
    timer.close();
  }

  /** The JVM must not end while another thread is halfway through stopping. */
  private void stopAtExit() {
    stop(0);
    Threads.awaitUninterruptibly(stopped, STOP_AT_EXIT_SECONDS);
  }

  private static ExecutorSupply findSupply(Settings settings) {
    for (ExecutorSupplyProvider provider : load(ExecutorSupplyProvider.class)) {
      ExecutorSupply supply = provider.supplyFor(settings);
      if (supply != null) {
        return supply;
      }
    }
    throw new UnknownMasterException(settings.get(CoreSettings.MASTER));
  }

  private static <T> ServiceLoader<T> load(Class<T> service) {
    return ServiceLoader.load(service, Engine.class.getClassLoader());
  }
}
