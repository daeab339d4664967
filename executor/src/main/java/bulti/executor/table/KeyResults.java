package bulti.executor.table;

import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One pass over keys and what their values were combined to. */
public interface KeyResults {
  /** Sets the pass's {@link EncodedKey} to the next key, and says whether there was one. */
  boolean next();

  @Nullable Object value();

  /** The results of several passes, each opened when the one before is done. */
  static KeyResults chain(int count, IntFunction<KeyResults> parts) {
    return new KeyResults() {
      private @Nullable KeyResults part;
      private int opened;

      @Override
      public boolean next() {
        while (part == null || !part.next()) {
          if (opened == count) {
            return false;
          }
          part = parts.apply(opened++);
        }
        return true;
      }

      @Override
      public @Nullable Object value() {
        return Objects.requireNonNull(part).value();
      }
    };
  }
}
