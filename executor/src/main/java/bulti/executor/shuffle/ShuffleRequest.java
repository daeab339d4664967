package bulti.executor.shuffle;

import bulti.core.message.ExecutorAddress;
import bulti.core.message.ShuffleCustody;
import bulti.core.message.ShufflePort;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One question to the holder of some map outputs. It is put again when the connection fails, and to
 * the new holder when the files change hands.
 */
final class ShuffleRequest<T> {
  private static final long STEP_MILLIS = 100;

  /** A wait is checked with the driver after 1, 2, 4 and 8 steps, and then every so many. */
  private static final int MOST_STEPS_UNCHECKED = 8;

  /** No answer can be had. */
  static final class UnansweredException extends Exception {
    private static final long serialVersionUID = 1;

    /** Whether the holder is still taken to be alive. */
    final boolean unreachable;

    UnansweredException(boolean unreachable, String why) {
      super(why);
      this.unreachable = unreachable;
    }
  }

  private final ShuffleEnvironment environment;
  private final Function<ShufflePort, CompletableFuture<T>> question;
  private final Predicate<T> isWhole;
  private ExecutorAddress holder;
  private CompletableFuture<T> reply;
  private long sentAt;
  private long waitingSince;
  private int retries;
  private @Nullable T answer;

  /** Sends the question. {@code isWhole} says whether the holder had all that was asked for. */
  ShuffleRequest(
      ShuffleEnvironment environment,
      ExecutorAddress holder,
      Function<ShufflePort, CompletableFuture<T>> question,
      Predicate<T> isWhole) {
    this.environment = environment;
    this.holder = holder;
    this.question = question;
    this.isWhole = isWhole;
    this.sentAt = System.nanoTime();
    this.reply = question.apply(environment.portOf(holder));
  }

  /** The executor that was asked last. */
  ExecutorAddress holder() {
    return holder;
  }

  /**
   * Waits in short steps, so that a task killed while its peer is frozen frees its slot. An answer
   * that is not whole is returned only if it came from the files' present holder.
   */
  T await(Runnable checkCancelled) throws UnansweredException, InterruptedException {
    waitingSince = System.nanoTime();
    for (int step = 1; answer == null; step++) {
      try {
        T value = reply.get(STEP_MILLIS, TimeUnit.MILLISECONDS);
        if (isWhole.test(value) || isStillHolder()) {
          answer = value;
          break;
        }
      } catch (TimeoutException e) {
        checkNowAndThen(step);
      } catch (ExecutionException e) {
        retry(step, String.valueOf(e.getCause()));
      }
      checkCancelled.run();
      long waited = System.nanoTime() - waitingSince;
      if (waited > environment.policy().patience().toNanos() && isStillHolder()) {
        throw new UnansweredException(
            true, "no answer in " + TimeUnit.NANOSECONDS.toSeconds(waited) + " s");
      }
    }
    return answer;
  }

  private void retry(int step, String failure) throws UnansweredException, InterruptedException {
    FetchPolicy policy = environment.policy();
    if (retries >= policy.maxRetries()) {
      if (isStillHolder()) {
        throw new UnansweredException(true, failure + " (tried " + (retries + 1L) + " times)");
      }
    } else if (System.nanoTime() - sentAt >= policy.retryWait().toNanos()) {
      retries++;
      send();
    } else {
      Thread.sleep(STEP_MILLIS);
      checkNowAndThen(step);
    }
  }

  private void checkNowAndThen(int step) throws UnansweredException, InterruptedException {
    if (Integer.bitCount(step) == 1 || step % MOST_STEPS_UNCHECKED == 0) {
      isStillHolder();
    }
  }

  /** Asks the driver, and turns to the new holder if there is one. */
  private boolean isStillHolder() throws UnansweredException, InterruptedException {
    ShuffleCustody custody = environment.custody().apply(holder.id());
    if (custody == null) {
      throw new UnansweredException(false, "it is gone, and no other executor serves its files");
    } else if (custody.changing()) {
      Thread.sleep(STEP_MILLIS);
      return false;
    } else if (custody.holder().id().equals(holder.id())) {
      return true;
    }
    holder = custody.holder();
    retries = 0;
    waitingSince = System.nanoTime();
    send();
    return false;
  }

  private void send() {
    sentAt = System.nanoTime();
    reply = question.apply(environment.portOf(holder));
  }
}
