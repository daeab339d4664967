package bulti.core.loading;

import bulti.core.settings.Settings;
import java.io.IOException;

/** Runs Python scripts. The module that can lists this as a service. */
public interface ScriptHost {
  /** Its main method takes a script's path and arguments, or none for a shell. */
  Class<?> mainClass();

  /**
   * Lists the names of Spark's that a script uses and Bulti lacks, without running it.
   *
   * @throws ScriptFailedException if there is one
   */
  void check(String script, Settings settings) throws IOException, InterruptedException;
}
