package bulti.driver;

import bulti.core.jvm.Threads;
import bulti.core.message.RemoteFailure;
import bulti.core.message.ThreadStack;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.event.TaskInfo;
import bulti.driver.event.UserFrames;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.StageStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks now and then at the oldest task of each running stage. A task reports only when it ends, so
 * these samples are all that the pages and the event log learn of one that hangs.
 */
final class LongTaskSampler implements Listener {
  private static final long PAUSE_MILLIS = 5000;
  private static final long LONGEST_PAUSE_MILLIS = 60_000;

  /** A thread counts as waiting while it has a processor for less than this share of the time. */
  private static final long WAITING_PERCENT = 1;

  private final ApplicationStatus status;

  private final EventBus events;
  private final LongSupplier clock;
  private final CountDownLatch closed = new CountDownLatch(1);
  private Map<Long, Look> looks = Map.of();

  private record Look(long time, ThreadStack thread, long waitingSince) {}

  LongTaskSampler(EventBus events, LongSupplier clock) {
    this.status = events.status();

    this.events = events;
    this.clock = clock;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.ApplicationStarted) {
      Threads.startDaemon("long-task-sampler", this::sampleUntilClosed);
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }

  private void sampleUntilClosed() {
    try {
      while (!closed.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
        sample();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void sample() {
    Map<Long, Look> latest = new HashMap<>();
    for (TaskInfo task : oldestTasks()) {
      long age = clock.getAsLong() - task.launchTime();
      Look earlier = looks.get(task.id());
      // A dump stops every thread of its process for a moment, so they grow rarer.
      long pause = Math.min(LONGEST_PAUSE_MILLIS, age / 10);
      if (earlier != null && clock.getAsLong() - earlier.time < pause) {
        latest.put(task.id(), earlier);
      } else if (age >= PAUSE_MILLIS) {
        for (ThreadStack thread : events.threadsOf(task.executor())) {
          if (thread.task() == task.id()) {
            latest.put(task.id(), publish(thread, earlier));
          }
        }
      }
    }
    looks = latest;
  }

  private List<TaskInfo> oldestTasks() {
    List<TaskInfo> oldest = new ArrayList<>();
    synchronized (status) {
      for (StageStatus stage : status.stages().running()) {
        stage.oldestUnfinished().ifPresent(task -> oldest.add(task.info()));
      }
    }
    return oldest;
  }

  private Look publish(ThreadStack thread, @Nullable Look earlier) {
    long now = clock.getAsLong();
    long since = earlier != null && hasWaited(earlier, thread, now) ? earlier.waitingSince : now;
    events.publish(
        new Event.TaskSampled(
            now,
            thread.task(),
            UserFrames.first(thread.frames()).orElse(""),
            thread.frames().stream().map(RemoteFailure.Frame::text).toList(),
            now - since));
    return new Look(now, thread, since);
  }

  private static boolean hasWaited(Look earlier, ThreadStack thread, long now) {
    long busyMillis = TimeUnit.NANOSECONDS.toMillis(thread.cpuNanos() - earlier.thread.cpuNanos());
    return 100 * busyMillis < WAITING_PERCENT * (now - earlier.time)
        && thread.frames().equals(earlier.thread.frames());
  }
}
