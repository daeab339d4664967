package bulti.driver.status;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.event.StageInfo;
import bulti.driver.event.TaskInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The state of an application after the events that it has been given. */
public final class ApplicationStatus implements Listener {
  private static final int MOST_DEAD_EXECUTORS = 100;
  private static final int MOST_EMPTY_CACHES = 200;

  private final LongSupplier clock;
  private final int mostJobs;
  private final Stages stages;
  private final Totals totals = new Totals();
  private final Map<Integer, JobStatus> jobs = new LinkedHashMap<>();
  private final Set<JobStatus> runningJobs = new LinkedHashSet<>();
  private final Map<Long, RunningTask> runningTasks = new HashMap<>();
  private final Map<String, ExecutorStatus> executors = new LinkedHashMap<>();
  private final Deque<String> deadExecutors = new ArrayDeque<>();
  private final Map<Integer, CacheStatus> caches = new LinkedHashMap<>();
  private final List<Listener> observers = new ArrayList<>();
  private Event.ApplicationStarted start;
  private Event.@Nullable ApplicationEnded end;
  private long lastEvent;
  private long jobCount;
  private long failedJobs;
  private long cancelledJobs;
  private int cores;

  private record RunningTask(
      TaskStatus task, @Nullable StageStatus stage, boolean kept, List<JobStatus> jobs) {}

  /**
   * The clock tells how long running things have run. Without one, time stops at the last event.
   */
  public ApplicationStatus(Settings settings, @Nullable LongSupplier clock) {
    this.clock = clock != null ? clock : () -> lastEvent;
    mostJobs = settings.get(StatusSettings.RETAINED_JOBS);
    stages =
        new Stages(
            settings.get(StatusSettings.RETAINED_STAGES),
            settings.get(StatusSettings.RETAINED_TASKS));
    String name = settings.find(CoreSettings.APP_NAME).orElse("");
    start = new Event.ApplicationStarted(now(), "", null, name, "", settings, List.of());
  }

  /** Adds a listener that gets each event once this has taken it in. Call it before the first. */
  public void observe(Listener observer) {
    observers.add(observer);
  }

  @Override
  public void on(Event event) {
    apply(event);
    for (Listener observer : observers) {
      observer.on(event);
    }
  }

  @Override
  public void close() {
    for (Listener observer : observers) {
      observer.close();
    }
  }

  private synchronized void apply(Event event) {
    lastEvent = Math.max(lastEvent, event.time());
    if (event instanceof Event.TaskStarted started) {
      taskStarted(started.task());
    } else if (event instanceof Event.TaskEnded ended) {
      taskEnded(ended);
    } else if (event instanceof Event.StageSubmitted submitted) {
      stageSubmitted(submitted);
    } else if (event instanceof Event.StageEnded ended) {
      stageEnded(ended);
    } else if (event instanceof Event.JobStarted started) {
      jobStarted(started);
    } else if (event instanceof Event.JobEnded ended) {
      jobEnded(ended);
    } else if (event instanceof Event.ExecutorAdded added) {
      ExecutorStatus executor = new ExecutorStatus(added.executor(), added.time());
      executors.put(executor.id(), executor);
      cores += executor.info().cores();
    } else if (event instanceof Event.ApplicationStarted started) {
      start = started;
    } else if (event instanceof Event.ApplicationEnded ended) {
      end = ended;
    } else if (event instanceof Event.BlockUpdated updated) {
      CacheStatus cache = caches.get(updated.status().block().dataset());
      if (cache != null) {
        cache.update(updated.executor(), updated.status());
      }
    } else if (event instanceof Event.DatasetUnpersisted unpersisted) {
      caches.remove(unpersisted.dataset());
    } else if (event instanceof Event.TaskSampled sampled) {
      RunningTask running = runningTasks.get(sampled.task());
      if (running != null) {
        running.task.sampled(sampled);
      }
    } else if (event instanceof Event.ExecutorRemoved removed) {
      executorRemoved(removed);
    }
  }

  private void jobStarted(Event.JobStarted event) {
    JobStatus job = new JobStatus(event);
    jobCount++;
    jobs.put(job.id(), job);
    runningJobs.add(job);
    for (StageInfo info : event.stages()) {
      StageStatus known = stages.latest(info.id());
      if (known != null && known.span().state() == State.SUCCEEDED) {
        job.passOver(info.id());
      }
    }
    for (int index = job.stages().size() - 1; index >= 0; index--) {
      stages.announce(event.stages().get(index));
    }
    for (StageStatus stage : stages.running()) {
      if (job.awaited.contains(stage.id())) {
        job.stageBegan(stage);
        for (RunningTask task : runningTasks.values()) {
          if (stage.equals(task.stage)) {
            task.jobs.add(job);
          }
        }
      }
    }
    Iterator<JobStatus> oldest = jobs.values().iterator();
    while (jobs.size() > mostJobs && oldest.hasNext()) {
      if (oldest.next().span().hasEnded()) {
        oldest.remove();
      }
    }
  }

  private void jobEnded(Event.JobEnded event) {
    JobStatus job = jobs.get(event.job());
    if (job == null) {
      return;
    }
    job.finish(event);
    runningJobs.remove(job);
    failedJobs += event.failure() == null || event.cancelled() ? 0 : 1;
    cancelledJobs += event.cancelled() ? 1 : 0;
    for (int id : job.stages()) {
      StageStatus stage = stages.latest(id);
      if (stage != null && stage.span().state() == State.PENDING && !isAwaited(id)) {
        stage.span().skip();
      } else if (stage != null
          && event.cancelled()
          && Objects.equals(stage.span().failure(), job.span().failure())) {
        stage.span().markCancelled();
      }
    }
  }

  private boolean isAwaited(int stage) {
    for (JobStatus job : runningJobs) {
      if (job.awaited.contains(stage)) {
        return true;
      }
    }
    return false;
  }

  private void stageSubmitted(Event.StageSubmitted event) {
    StageStatus stage = stages.begin(event);
    for (JobStatus job : runningJobs) {
      if (job.awaited.contains(stage.id())) {
        job.stageBegan(stage);
      }
    }
    int known = caches.size();
    for (PlanNodeInfo dataset : event.stage().datasets()) {
      if (dataset.storage().keeps()) {
        caches.computeIfAbsent(dataset.id(), id -> new CacheStatus(dataset)).seen(dataset);
      }
    }
    // Those of this stage are empty too, but are about to be filled.
    Iterator<CacheStatus> oldest = caches.values().iterator();
    for (int left = known; left > MOST_EMPTY_CACHES; left--) {
      if (oldest.next().isEmpty()) {
        oldest.remove();
      }
    }
  }

  private void stageEnded(Event.StageEnded event) {
    StageStatus stage = stages.find(event.stage().id(), event.attempt());
    if (stage != null) {
      for (JobStatus job : stage.jobs) {
        job.stageEnded(event.failure() == null);
      }
      stage.finish(event);
      stages.ended(stage);
    }
  }

  private void taskStarted(TaskInfo info) {
    TaskStatus task = new TaskStatus(info);
    StageStatus stage = stages.find(info.stage(), info.stageAttempt());
    boolean kept = stage != null && stages.keep(stage, task);
    RunningTask running =
        new RunningTask(task, stage, kept, new ArrayList<>(stage == null ? List.of() : stage.jobs));
    runningTasks.put(info.id(), running);
    for (Totals sum : totalsOf(running)) {
      sum.started();
    }
  }

  private void taskEnded(Event.TaskEnded event) {
    RunningTask running = runningTasks.remove(event.task().id());
    if (running == null) {
      return;
    }
    running.task.finish(event);
    long[] metrics = running.task.measure();
    for (Totals sum : totalsOf(running)) {
      sum.ended(running.task, metrics);
    }
    StageStatus stage = running.stage;
    if (stage != null) {
      stages.grew(stage.taskEnded(running.task, event, running.kept && stages.holdsTasksOf(stage)));
    }
  }

  private List<Totals> totalsOf(RunningTask running) {
    List<Totals> sums = new ArrayList<>(4);
    sums.add(totals);
    ExecutorStatus executor = executors.get(running.task.info().executor());
    if (executor != null) {
      sums.add(executor.totals());
    }
    if (running.stage != null) {
      sums.add(running.stage.totals());
    }
    for (JobStatus job : running.jobs) {
      sums.add(job.totals());
    }
    return sums;
  }

  private void executorRemoved(Event.ExecutorRemoved event) {
    ExecutorStatus executor = executors.get(event.executor());
    if (executor == null || !executor.isAlive()) {
      return;
    }
    executor.span().finish(event.time(), event.reason());
    cores -= executor.info().cores();
    for (CacheStatus cache : caches.values()) {
      cache.executorGone(executor.id());
    }
    deadExecutors.add(executor.id());
    if (deadExecutors.size() > MOST_DEAD_EXECUTORS) {
      executors.remove(deadExecutors.remove());
    }
  }

  public long now() {
    return end != null ? end.time() : clock.getAsLong();
  }

  /** Its id is empty until the application has started. */
  public Event.ApplicationStarted start() {
    return start;
  }

  public Event.@Nullable ApplicationEnded end() {
    return end;
  }

  public Totals totals() {
    return totals;
  }

  /** How many jobs were started, also those that are no longer kept. */
  public long jobCount() {
    return jobCount;
  }

  public long cancelledJobs() {
    return cancelledJobs;
  }

  /** Those that were cancelled are not among them. */
  public long failedJobs() {
    return failedJobs;
  }

  /** The jobs that are kept, latest first. */
  public List<JobStatus> jobs() {
    List<JobStatus> latestFirst = new ArrayList<>(jobs.values());
    Collections.reverse(latestFirst);
    return latestFirst;
  }

  public @Nullable JobStatus job(int id) {
    return jobs.get(id);
  }

  public Stages stages() {
    return stages;
  }

  public List<ExecutorStatus> executors() {
    return List.copyOf(executors.values());
  }

  public List<ExecutorStatus> livingExecutors() {
    return executors.values().stream().filter(ExecutorStatus::isAlive).toList();
  }

  /** The cores of the living executors. */
  public int cores() {
    return cores;
  }

  /** The datasets that are persisted, and that some stage has used. */
  public List<CacheStatus> caches() {
    return List.copyOf(caches.values());
  }

  public @Nullable CacheStatus cache(int dataset) {
    return caches.get(dataset);
  }

  /** What an executor has cached. */
  public CacheStatus.Holding cachedOn(String executor) {
    return caches.values().stream()
        .map(cache -> cache.on(executor))
        .reduce(CacheStatus.Holding.NONE, CacheStatus.Holding::plus);
  }
}
