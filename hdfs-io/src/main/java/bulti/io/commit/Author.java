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

  /** A name for one save, which owns its folder or shares it. */
  String newMark(boolean exclusive) {
    return (exclusive ? "" : SHARED) + OtherSave.sign(application + "." + run + "." + token());
  }

  /** A name for one who only tidies up. */
  static String visitorsMark() {
    return SHARED + OtherSave.sign(token());
  }

  static boolean isShared(String mark) {
    return mark.startsWith(SHARED);
  }

  /** Whether an earlier run of this application made the mark. */
  boolean inherits(String mark) {
    String own = (isShared(mark) ? SHARED : "") + application + ".";
    return mark.startsWith(own) && !mark.startsWith(own + run + ".");
  }

  static String token() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}
