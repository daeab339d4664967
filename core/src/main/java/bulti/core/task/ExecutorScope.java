package bulti.core.task;

import bulti.core.codec.CodecProvider;
import bulti.core.settings.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the tasks of one executor share. Safe for any thread. */
public interface ExecutorScope {
  Settings settings();

  /** Loads the user's classes. */
  ClassLoader loader();

  CodecProvider codecs();

  /** A broadcast's value, fetched on first use. */
  @Nullable Object broadcast(long id);

  /** The folder that holds the files added to the application. */
  Path filesFolder();
}
