package bulti.core.message;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One thread of a thread dump.
 *
 * @param task the id of the attempt that it runs, or {@link #NO_TASK}
 * @param lock what it waits for, or nothing
 * @param lockOwner the id of the thread that holds that, or -1
 * @param frames innermost first
 */
public record ThreadStack(
    long id,
    String name,
    Thread.State state,
    long cpuNanos,
    long task,
    String lock,
    long lockOwner,
    List<RemoteFailure.Frame> frames) {
  public static final long NO_TASK = -1;
  private static final int MOST_FRAMES = 100;

  /** The threads of this process, those of tasks first. {@code tasks} is by the threads' ids. */
  public static List<ThreadStack> dump(Map<Long, Long> tasks) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Stream.of(threads.dumpAllThreads(false, false, MOST_FRAMES))
        .map(
            thread ->
                new ThreadStack(
                    thread.getThreadId(),
                    thread.getThreadName(),
                    thread.getThreadState(),
                    threads.getThreadCpuTime(thread.getThreadId()),
                    tasks.getOrDefault(thread.getThreadId(), NO_TASK),
                    Objects.requireNonNullElse(thread.getLockName(), ""),
                    thread.getLockOwnerId(),
                    Stream.of(thread.getStackTrace()).map(RemoteFailure.Frame::of).toList()))
        .sorted(
            Comparator.comparing((ThreadStack thread) -> thread.task == NO_TASK)
                .thenComparing(ThreadStack::name))
        .toList();
  }
}
