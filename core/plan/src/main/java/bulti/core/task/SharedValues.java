package bulti.core.task;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What an application shares with its tasks: the driver's own in local mode, or else copies. */
public interface SharedValues {
  /** A broadcast's value. */
  @Nullable Object broadcastValue(long id);

  /** The folder that holds the files added to the application. */
  Path filesFolder();

  /** Loads the user's classes, those of added jars too. */
  ClassLoader loader();
}
