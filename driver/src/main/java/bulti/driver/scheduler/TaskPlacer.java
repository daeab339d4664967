package bulti.driver.scheduler;

import bulti.core.settings.Settings;
import bulti.driver.event.Locality;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Fills free slots. After each round no free slot suits any waiting task, so the next round looks
 * only at the slots that have come free, unless the tasks have changed.
 */
final class TaskPlacer {
  private static final LocalityPass[] PASSES = LocalityPass.values();

  private final ClusterState cluster;
  private final CacheMap cache;
  private final TaskAttempts attempts;
  private final ActiveJobs jobs;
  private final LocalityWait wait;
  private final boolean fair;
  private boolean offerAll;

  TaskPlacer(
      Settings settings,
      ClusterState cluster,
      CacheMap cache,
      TaskAttempts attempts,
      ActiveJobs jobs,
      LocalityWait wait) {
    this.cluster = cluster;
    this.cache = cache;
    this.attempts = attempts;
    this.jobs = jobs;
    this.wait = wait;
    String mode = settings.get(SchedulerSettings.MODE);
    fair = mode.equalsIgnoreCase("FAIR");
    if (!fair && !mode.equalsIgnoreCase("FIFO")) {
      throw new IllegalArgumentException(
          SchedulerSettings.MODE.key() + " cannot be '" + mode + "': use FIFO or FAIR.");
    }
  }

  /** There are tasks that the slots which stand free have not been offered to. */
  void tasksChanged() {
    offerAll = true;
  }

  /** Launches what can be launched, and returns when a stage will next lower its sights. */
  long place(long now) {
    List<TaskSet> runnable = jobs.runnable();
    for (TaskSet tasks : runnable) {
      TaskQueue queue = Objects.requireNonNull(tasks.queue);
      queue.refresh();
      while (wait.nextLevelAt(tasks, queue) <= now) {
        queue.level++;
        offerAll = true;
      }
    }
    List<ExecutorState> offers = cluster.takeOffers(offerAll);
    offerAll = false;
    if (fair) {
      fillFairly(runnable, offers, now);
    } else {
      for (TaskSet tasks : runnable) {
        fill(tasks, offers, Integer.MAX_VALUE, now);
      }
    }
    attempts.send();
    long wake = Scheduler.NEVER;
    for (TaskSet tasks : runnable) {
      TaskQueue queue = Objects.requireNonNull(tasks.queue);
      if (!queue.isEmpty()) {
        wake = Math.min(wake, wait.nextLevelAt(tasks, queue));
      }
    }
    return wake;
  }

  /** Each slot goes to the pool with the fewest running tasks, and within it to the oldest job. */
  private void fillFairly(List<TaskSet> runnable, List<ExecutorState> offers, long now) {
    Map<String, Integer> running = new HashMap<>();
    for (TaskSet tasks : runnable) {
      running.merge(tasks.owner.pool(), tasks.live.size(), Integer::sum);
    }
    Comparator<TaskSet> neediest =
        Comparator.comparingInt(tasks -> running.getOrDefault(tasks.owner.pool(), 0));
    List<TaskSet> hungry = new ArrayList<>(runnable);
    while (!hungry.isEmpty()) {
      TaskSet next = Collections.min(hungry, neediest);
      if (fill(next, offers, 1, now) == 0) {
        hungry.remove(next);
      } else {
        running.merge(next.owner.pool(), 1, Integer::sum);
        Collections.rotate(offers, -1);
      }
    }
  }

  /** Launches up to {@code limit} of the stage's tasks, one on each executor in turn. */
  private int fill(TaskSet tasks, List<ExecutorState> offers, int limit, long now) {
    TaskQueue queue = Objects.requireNonNull(tasks.queue);
    int launched = 0;
    for (LocalityPass pass : PASSES) {
      if (queue.isEmpty() || !anyRoom(offers)) {
        return launched;
      }
      for (int before = -1; before < launched && queue.uses(pass); ) {
        before = launched;
        for (int offer = 0; offer < offers.size(); offer++) {
          ExecutorState worker = offers.get(offer);
          int index = worker.hasRoom() ? queue.take(pass, worker) : TaskQueue.NONE;
          if (index == TaskQueue.NONE) {
            continue;
          }
          if (!tasks.hasInputs(index)) {
            if (tasks.pending.get(index)) {
              queue.add(index);
            }
            jobs.changed();
            return launched;
          }
          Locality locality =
              pass.level == 0 && pass != LocalityPass.AGAIN
                  ? pass.locality
                  : PreferredLocations.of(tasks, index, cache).localityOn(worker);
          attempts.launch(tasks, index, worker, locality, now);
          if (++launched == limit || queue.isEmpty()) {
            return launched;
          }
        }
      }
    }
    if (queue.level > 0 && anyRoom(offers)) {
      queue.declinedAt = Math.min(queue.declinedAt, now);
    }
    return launched;
  }

  private static boolean anyRoom(List<ExecutorState> offers) {
    for (int offer = 0; offer < offers.size(); offer++) {
      if (offers.get(offer).hasRoom()) {
        return true;
      }
    }
    return false;
  }
}
