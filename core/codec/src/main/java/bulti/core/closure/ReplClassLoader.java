package bulti.core.closure;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * A class loader whose classes read state that is in none of their objects, as code typed into a
 * shell reads the shell's variables. It is asked when it is the submitting thread's context loader.
 */
public interface ReplClassLoader {
  /**
   * The state that these functions may read, as it is now. It is deserialized with them, on each
   * task's thread.
   */
  Serializable variablesReadBy(List<Object> functions) throws IOException;
}
