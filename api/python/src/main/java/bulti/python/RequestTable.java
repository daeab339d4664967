package bulti.python;

import org.jspecify.annotations.Nullable;

/**
 * Answers the requests whose names begin with one word, as {@code file.text} does with {@code
 * file}. Tables beyond the bridge's own are listed as services, and loaded when first asked for.
 */
public interface RequestTable {
  String name();

  /**
   * The answer, which {@link bulti.python.wire.PlainPickles} must be able to write. Any other
   * object goes to Python as a {@linkplain Request#keep handle}. What this throws is raised in
   * Python.
   */
  @Nullable Object answer(Request request) throws Exception;
}
