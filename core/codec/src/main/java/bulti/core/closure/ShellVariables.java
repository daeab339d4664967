package bulti.core.closure;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** State that functions read though it is in none of their objects: the variables of a shell. */
public abstract class ShellVariables {
  private static volatile @Nullable ShellVariables ofProcess;

  /** Null unless this process is a shell. */
  public static @Nullable ShellVariables ofProcess() {
    return ofProcess;
  }

  /** Has every later stage ask these, whichever thread submits it. */
  public final void install() {
    ofProcess = this;
  }

  /**
   * The state that these functions may read, as it is now. It is deserialized with them, on each
   * task's thread.
   */
  public abstract Serializable readBy(List<Object> functions) throws IOException;
}
