package bulti.executor.pipeline;

import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.collection.IterableOnce;

/** Reads what a user's function returned. */
final class FunctionResults {
  private FunctionResults() {}

  static boolean keeps(@Nullable Object result) {
    return (Boolean) Objects.requireNonNull(result, "A filter's function returned null.");
  }

  static Iterator<?> iterator(@Nullable Object result) {
    return (Iterator<?>) elements(result);
  }

  static IterableOnce<?> scalaElements(@Nullable Object result) {
    return (IterableOnce<?>) elements(result);
  }

  private static Object elements(@Nullable Object result) {
    return Objects.requireNonNull(
        result, "A flatMap's function returned null. Return an empty iterator for no records.");
  }
}
