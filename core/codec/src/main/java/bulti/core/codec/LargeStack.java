package bulti.core.codec;

import bulti.core.function.Rethrow;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lends a deeply nested record, such as a long chain of nodes, a stack that can hold it. */
final class LargeStack {
  /** How many objects deep a record may nest. */
  static final int DEPTH = 1_000_000;

  /** Only address space, until it is used. */
  private static final long BYTES = 512L << 20;

  /** YARN limits a container's address space too, in proportion to its heap. */
  private static final long HEAP_BYTES_PER_STACK = 768L << 20;

  private static final long TURN_WAIT_SECONDS = 10;
  private static final ThreadPoolExecutor THREADS = threads();

  private static final class DeepThread extends Thread {
    DeepThread(Runnable work) {
      super(null, work, "bulti-deep-record", BYTES, false);
      setDaemon(true);
    }
  }

  private LargeStack() {}

  private static ThreadPoolExecutor threads() {
    int count = (int) Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_STACK);
    ThreadPoolExecutor threads =
        new ThreadPoolExecutor(
            count, count, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), DeepThread::new);
    threads.allowCoreThreadTimeOut(true);
    return threads;
  }

  /** Runs the work on a thread with such a stack while the caller waits. */
  static <T> T call(Supplier<T> work) {
    if (Thread.currentThread() instanceof DeepThread) {
      return work.get();
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable job =
        () -> {
          Thread.currentThread().setContextClassLoader(loader);
          var unused = result.completeAsync(work, Runnable::run);
        };
    THREADS.execute(job);
    var unused =
        result
            .handle((value, failure) -> true)
            .completeOnTimeout(false, TURN_WAIT_SECONDS, TimeUnit.SECONDS)
            .join();
    // The record whose turn it is may be waiting for a lock that this caller holds.
    if (THREADS.remove(job)) {
      new DeepThread(job).start();
    }
    try {
      return result.join();
    } catch (CompletionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      throw cause instanceof StackOverflowError ? exhausted() : Rethrow.unchecked(cause);
    }
  }

  static IllegalArgumentException exhausted() {
    return new IllegalArgumentException(
        "A record nests too deeply to be serialized. Keep a long chain in a list. If the record"
            + " holds a cycle, leave "
            + CodecSettings.KRYO_REFERENCE_TRACKING.key()
            + " on.");
  }
}
