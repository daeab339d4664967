package bulti.core.task;

import bulti.core.bytes.CodecProvider;
import bulti.core.settings.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the tasks of one executor share. Safe for any thread. */
public interface ExecutorScope {
  /** The executor's id. The one in the driver's own JVM is called {@code driver}. */
  default String id() {
    return "driver";
  }

  Settings settings();

  /** Loads the user's classes. */
  ClassLoader loader();

  CodecProvider codecs();

  /** A broadcast's value, fetched on first use. */
  @Nullable Object broadcast(long id);

  /** The folder that holds the files added to the application. */
  Path filesFolder();
}
