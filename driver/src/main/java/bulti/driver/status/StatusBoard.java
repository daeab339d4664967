package bulti.driver.status;

import bulti.core.plan.CallSite;
import bulti.driver.event.Event;
import bulti.driver.event.JobProperties;
import bulti.driver.event.StageInfo;
import bulti.driver.event.TaskEnding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Keeps what a status tracker asks for, of running and recent jobs. For one thread at a time. */
public final class StatusBoard {
  private final int retained;
  private final Map<Integer, JobEntry> jobs = new LinkedHashMap<>();
  private final Deque<JobEntry> finished = new ArrayDeque<>();
  private final Map<Integer, StageEntry> stages = new HashMap<>();

  private static final class JobEntry {
    final int id;
    final Map<String, String> properties;
    final int[] stages;
    JobStatus.State state = JobStatus.State.RUNNING;

    JobEntry(Event.JobStarted start) {
      id = start.job();
      properties = start.properties();
      stages = new int[start.stages().size()];
      for (int index = 0; index < stages.length; index++) {
        stages[index] = start.stages().get(index).id();
      }
    }
  }

  private static final class StageEntry {
    final int id;
    final CallSite site;
    int jobs;
    int attempt;
    boolean active;
    long submissionTime;
    int tasks;
    int activeTasks;
    int completedTasks;
    int failedTasks;

    StageEntry(StageInfo info) {
      id = info.id();
      site = info.site();
      tasks = info.tasks();
    }
  }

  /** Remembers this many finished jobs. */
  public StatusBoard(int retained) {
    this.retained = retained;
  }

  public void on(Event event) {
    if (event instanceof Event.TaskStarted started) {
      StageEntry stage = stages.get(started.task().stage());
      if (stage != null) {
        stage.activeTasks++;
      }
    } else if (event instanceof Event.TaskEnded ended) {
      taskEnded(ended);
    } else if (event instanceof Event.StageSubmitted submitted) {
      stageSubmitted(submitted);
    } else if (event instanceof Event.StageEnded ended) {
      StageEntry stage = stages.get(ended.stage().id());
      if (stage != null) {
        stage.active = false;
      }
    } else if (event instanceof Event.JobStarted started) {
      jobStarted(started);
    } else if (event instanceof Event.JobEnded ended) {
      jobEnded(ended);
    }
  }

  /** Oldest first. */
  public List<JobStatus> jobs() {
    List<JobStatus> statuses = new ArrayList<>();
    for (JobEntry job : jobs.values()) {
      Map<String, String> properties = job.properties;
      statuses.add(
          new JobStatus(
              job.id,
              job.state,
              Arrays.stream(job.stages).sorted().boxed().toList(),
              properties.get(JobProperties.GROUP),
              JobProperties.tags(properties)));
    }
    return statuses;
  }

  /** By id. */
  public List<StageStatus> stages() {
    List<StageStatus> statuses = new ArrayList<>();
    for (StageEntry stage : new TreeMap<>(stages).values()) {
      statuses.add(
          new StageStatus(
              stage.id,
              stage.attempt,
              stage.site.toString(),
              stage.active,
              stage.submissionTime,
              stage.tasks,
              stage.activeTasks,
              stage.completedTasks,
              stage.failedTasks));
    }
    return statuses;
  }

  private void jobStarted(Event.JobStarted started) {
    jobs.put(started.job(), new JobEntry(started));
    for (StageInfo info : started.stages()) {
      StageEntry stage = stages.get(info.id());
      if (stage == null) {
        stage = new StageEntry(info);
        stages.put(info.id(), stage);
      }
      stage.jobs++;
    }
  }

  private void jobEnded(Event.JobEnded ended) {
    JobEntry job = Objects.requireNonNull(jobs.get(ended.job()));
    job.state = ended.failure() == null ? JobStatus.State.SUCCEEDED : JobStatus.State.FAILED;
    finished.add(job);
    if (finished.size() > retained) {
      JobEntry oldest = finished.remove();
      jobs.remove(oldest.id);
      for (int stage : oldest.stages) {
        if (--Objects.requireNonNull(stages.get(stage)).jobs == 0) {
          stages.remove(stage);
        }
      }
    }
  }

  private void stageSubmitted(Event.StageSubmitted submitted) {
    StageEntry stage = stages.get(submitted.stage().id());
    if (stage != null) {
      stage.attempt = submitted.attempt();
      stage.active = true;
      stage.submissionTime = submitted.time();
      stage.tasks = submitted.tasks();
      stage.completedTasks = 0;
      stage.failedTasks = 0;
    }
  }

  private void taskEnded(Event.TaskEnded ended) {
    StageEntry stage = stages.get(ended.task().stage());
    if (stage != null) {
      stage.activeTasks = Math.max(0, stage.activeTasks - 1);
      if (ended.ending() == TaskEnding.SUCCEEDED) {
        stage.completedTasks++;
      } else if (ended.ending() != TaskEnding.KILLED) {
        stage.failedTasks++;
      }
    }
  }
}
