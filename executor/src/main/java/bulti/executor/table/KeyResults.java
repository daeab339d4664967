package bulti.executor.table;

import org.jspecify.annotations.Nullable;

/** One pass over keys and what their values were combined to. */
public interface KeyResults {
  /** Sets the pass's {@link EncodedKey} to the next key, and says whether there was one. */
  boolean next();

  @Nullable Object value();
}
