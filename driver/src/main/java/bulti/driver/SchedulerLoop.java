package bulti.driver;

import bulti.driver.scheduler.Scheduler;
import bulti.driver.scheduler.Signal;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the scheduler from any thread, one at a time. It has no thread of its own: whoever brings a
 * signal while nobody else is inside works off the queue. So a task's report launches the next task
 * with no hand-off, and no caller ever waits for a lock.
 */
final class SchedulerLoop {
  private static final int SIGNALS_PER_ROUND = 256;

  /** After so many rounds a caller gets its thread back, and the timer's takes over. */
  private static final int ROUNDS_PER_CALL = 16;

  private static final Object ALARM = new Object();

  private final DriverTimer timer;
  private final Queue<Object> queue = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean occupied = new AtomicBoolean();
  private long alarmAt = Scheduler.NEVER;
  private volatile @Nullable Throwable fault;

  @SuppressWarnings("NullAway.Init") // The scheduler posts to this loop, so it is made after it.
  private volatile Scheduler scheduler;

  SchedulerLoop(DriverTimer timer) {
    this.timer = timer;
  }

  /** Called once, before the first signal. */
  void start(Scheduler fed) {
    scheduler = fed;
  }

  /** Waits until the signals posted so far are handled. */
  void flush() {
    boolean unused = ask(any -> true);
  }

  void post(Signal signal) {
    enqueue(signal);
  }

  /** Answers from the state that follows all signals posted so far. */
  <T extends @Nullable Object> T ask(Function<Scheduler, T> question) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    enqueue(new Question<>(question, answer));
    return answer.join();
  }

  /**
   * A signal was lost or only half handled, so the scheduler cannot be trusted any more. This
   * allocates nothing, since the likeliest cause is a heap that the user's code has filled.
   */
  void fail(Throwable cause) {
    if (fault == null) {
      fault = cause;
    }
  }

  @Nullable Throwable fault() {
    return fault;
  }

  private void enqueue(Object item) {
    queue.add(item);
    drain();
  }

  private void drain() {
    for (int round = 0; !queue.isEmpty(); round++) {
      if (round == ROUNDS_PER_CALL && timer.takeOver(this::drain)) {
        return;
      }
      if (!occupied.compareAndSet(false, true)) {
        // The thread inside looks at the queue again after it has left.
        return;
      }
      try {
        runRound();
      } catch (RuntimeException | Error e) {
        fail(e);
      } finally {
        occupied.set(false);
      }
    }
  }

  private void runRound() {
    boolean signalled = false;
    for (int count = 0; count < SIGNALS_PER_ROUND; count++) {
      Object item = queue.poll();
      if (item == null) {
        break;
      } else if (item instanceof Question<?> question) {
        question.answerFrom(scheduler);
      } else if (item instanceof Signal signal) {
        signalled = true;
        scheduler.handle(signal);
      } else {
        signalled = true;
        alarmAt = Scheduler.NEVER;
      }
    }
    if (signalled) {
      long wake = scheduler.settle();
      if (wake < alarmAt) {
        alarmAt = wake;
        timer.setAlarm(wake - timer.now(), () -> enqueue(ALARM));
      }
    }
  }

  private record Question<T extends @Nullable Object>(
      Function<Scheduler, T> question, CompletableFuture<T> answer) {
    void answerFrom(Scheduler scheduler) {
      try {
        answer.complete(question.apply(scheduler));
      } catch (RuntimeException | Error e) {
        answer.completeExceptionally(e);
      }
    }
  }
}
