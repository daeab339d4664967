package bulti.core.codec;

import bulti.core.function.Rethrow;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Lends a deeply nested record, such as a long chain of nodes, a stack that can hold it. */
final class LargeStack {
  /** How many objects deep a record may nest. */
  static final int DEPTH = 1_000_000;

  /** Only address space, until it is used. */
  private static final long BYTES = 512L << 20;

  private LargeStack() {}

  /** Runs the work on a thread of its own while the caller waits. */
  static <T> T call(Supplier<T> work) {
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(
            work, job -> new Thread(null, job, "bulti-deep-record", BYTES).start());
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
