package bulti.driver.event;

import bulti.core.message.RemoteFailure;
import bulti.core.module.EngineModule;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the user's code in a stack. */
public final class UserFrames {
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|scala|com\\.esotericsoftware|org\\.apache\\.hadoop"
              + "|bulti\\.driver)\\.");

  private UserFrames() {}

  /** The innermost frame that is neither Bulti's nor one of its libraries'. */
  public static Optional<String> first(List<RemoteFailure.Frame> frames) {
    for (RemoteFailure.Frame frame : frames) {
      String name = frame.className();
      if (!LIBRARY.matcher(name).lookingAt()
          && EngineModule.all().stream().noneMatch(module -> module.owns(name))) {
        return Optional.of(frame.text());
      }
    }
    return Optional.empty();
  }

  /** The words, with the line on which the user's code threw below them, if it did. */
  public static String below(String words, RemoteFailure failure) {
    return words + first(failure.frames()).map(frame -> "\n  at " + frame).orElse("");
  }
}
