package bulti.io.commit;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import java.util.concurrent.ThreadLocalRandom;

/** One run of an application's driver, as it signs the folders that it is writing. */
public final class Author {
  private static final String SHARED = "shared.";

  private final String application;
  private final String run = token();

  public Author(Settings settings) {
    // A local application is never attempted again, and two may begin in the same millisecond.
    String id = settings.find(CoreSettings.APP_ID).orElse("local");
    this.application = id.startsWith("local") ? "local-" + run : id.replaceAll("[^\\w-]", "-");
  }

  /** A name for one save. */
  String newMark() {
    return application + "." + run + "." + token();
  }

  /** A name for a save that does not own its folder. */
  static String anonymousMark() {
    return SHARED + token();
  }

  static boolean isAnonymous(String mark) {
    return mark.startsWith(SHARED);
  }

  /** Whether an earlier run of this application made the mark. */
  boolean inherits(String mark) {
    return mark.startsWith(application + ".") && !mark.startsWith(application + "." + run + ".");
  }

  private static String token() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}
