package bulti.executor.task;

import bulti.core.message.ExecutorPort;
import bulti.core.message.Outcome;
import bulti.core.message.PackedStage;
import bulti.core.message.RemoteFailure;
import bulti.core.message.TaskReport;
import bulti.core.message.TaskSpec;
import bulti.core.plan.ShuffleId;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.task.TaskMetrics;
import bulti.executor.shuffle.FetchPolicy;
import bulti.executor.shuffle.MapOutputs;
import bulti.executor.shuffle.ShuffleEnvironment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs each launched task on a thread. The driver decides how many run at once. */
public final class TaskRunner implements AutoCloseable {
  private static final long STACK_BYTES = 8 << 20;

  /**
   * Users' iterators wrap one another, so a stage's depth is the depth of its calls. A stage with
   * more datasets than this gets a thread whose stack grows with their number.
   */
  private static final int DEEP = 256;

  private static final long STACK_BYTES_PER_DATASET = 8 << 10;

  /** What all attempts use, beside the services. */
  record Shared(ShuffleEnvironment environment, GcClock gcClock, boolean compress) {}

  private final TaskServices services;
  private final Shared shared;
  private final Map<Long, LoadedStage> stages = new ConcurrentHashMap<>();
  private final Map<Long, TaskExecution> running = new ConcurrentHashMap<>();
  private final AtomicInteger threadCount = new AtomicInteger();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> newThread(work, STACK_BYTES));

  public TaskRunner(TaskServices services) {
    Settings settings = services.scope().settings();
    ShuffleEnvironment environment =
        new ShuffleEnvironment(
            services.address(),
            services.shuffles(),
            new MapOutputs(services.driver()::mapOutputs),
            services.driver()::custodyOf,
            services.peers(),
            settings.get(TaskSettings.READ_HOST_LOCAL_DISK),
            new FetchPolicy(
                settings.get(CoreSettings.NETWORK_TIMEOUT),
                settings.get(TaskSettings.FETCH_RETRIES),
                settings.get(TaskSettings.FETCH_RETRY_WAIT)));
    this.services = services;
    this.shared =
        new Shared(environment, new GcClock(), settings.get(TaskSettings.SHUFFLE_COMPRESS));
  }

  /** As {@link ExecutorPort#defineStage}. */
  public void defineStage(long code, PackedStage stage) {
    stages.put(code, new LoadedStage(stage, services.scope().loader(), services.driver()));
  }

  /** As {@link ExecutorPort#forgetStage}. */
  public void forgetStage(long code) {
    stages.remove(code);
  }

  /** As {@link ExecutorPort#launch}. */
  public void launch(List<TaskSpec> tasks) {
    for (TaskSpec task : tasks) {
      LoadedStage stage = Objects.requireNonNull(stages.get(task.code()), "undefined stage");
      TaskExecution attempt = new TaskExecution(task, stage, services, shared);
      running.put(task.id(), attempt);
      Runnable work = () -> run(task.id(), attempt);
      TaskThread reporter = Thread.currentThread() instanceof TaskThread own ? own : null;
      if (stage.size() > DEEP) {
        newThread(TaskThread.andNext(work), STACK_BYTES + STACK_BYTES_PER_DATASET * stage.size())
            .start();
      } else if (reporter == null || !reporter.takeNext(work)) {
        threads.execute(TaskThread.andNext(work));
      }
    }
  }

  /** The running attempts' ids, by those of their threads. */
  public Map<Long, Long> tasksByThread() {
    Map<Long, Long> tasks = new HashMap<>();
    running.forEach((task, attempt) -> attempt.threadId().ifPresent(id -> tasks.put(id, task)));
    return tasks;
  }

  public boolean hasHadTasks() {
    return threadCount.get() > 0;
  }

  /** As {@link ExecutorPort#kill}. */
  public void kill(long task, boolean interrupt, String reason) {
    TaskExecution attempt = running.get(task);
    if (attempt != null) {
      attempt.kill(interrupt, reason);
    }
  }

  /** As {@link ExecutorPort#dropShuffle}. The files are deleted in the background. */
  public void dropShuffle(ShuffleId shuffle) {
    shared.environment().mapOutputs().forget(shuffle);
    services.shuffles().drop(shuffle, threads);
  }

  /** Kills the running tasks, and gives them a moment to undo their output. */
  @Override
  public void close() {
    running.values().forEach(attempt -> attempt.kill(true, "The executor is shutting down."));
    threads.shutdown();
    try {
      threads.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run(long task, TaskExecution attempt) {
    TaskReport report;
    try {
      report = attempt.run();
    } catch (Throwable e) {
      // Describing a failure can itself fail, as when memory is short. The driver must still hear.
      RemoteFailure failure =
          RemoteFailure.of(new IllegalStateException("The task ended with " + e.getClass()));
      report =
          new TaskReport(task, new Outcome.Failed(failure, true), new TaskMetrics(), List.of());
    }
    running.remove(task);
    ((TaskThread) Thread.currentThread()).becomeIdle();
    services.driver().report(report);
  }

  private Thread newThread(Runnable work, long stackBytes) {
    return new TaskThread(work, "task-" + threadCount.getAndIncrement(), stackBytes);
  }
}
