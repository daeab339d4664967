package bulti.executor.pipeline;

import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what a user's function returned. */
final class FunctionResults {
  private FunctionResults() {}

  static boolean keeps(@Nullable Object result) {
    return (Boolean) Objects.requireNonNull(result, "A filter's function returned null.");
  }

  static Iterator<?> iterator(@Nullable Object result) {
    return (Iterator<?>)
        Objects.requireNonNull(
            result, "A flatMap's function returned null. Return an empty iterator for no records.");
  }
}
