package bulti.driver.status;

/** Bounds the users' text that is kept or shown. */
public final class Abbreviation {
  private static final int LONGEST_MESSAGE = 2000;
  private static final int MOST_FRAMES = 40;
  private static final int LONGEST_TRACE = 20_000;

  private Abbreviation() {}

  /** A stack trace in which each message, and each run of frames, is bounded by itself. */
  public static String ofTrace(String trace) {
    StringBuilder text = new StringBuilder();
    StringBuilder message = new StringBuilder();
    int frames = 0;
    for (String line : trace.lines().toList()) {
      if (line.startsWith("\tat ") || line.startsWith("  at ")) {
        if (frames++ == 0) {
          text.append(of(message.toString().stripTrailing(), LONGEST_MESSAGE)).append('\n');
          message.setLength(0);
        }
        text.append(
            frames <= MOST_FRAMES ? line + "\n" : frames == MOST_FRAMES + 1 ? "\t...\n" : "");
      } else {
        frames = 0;
        message.append(line).append('\n');
      }
    }
    return of((text + of(message.toString(), LONGEST_MESSAGE)).strip(), LONGEST_TRACE);
  }

  /** The text, or its start and three dots, never cut inside a surrogate pair. */
  public static String of(String text, int longest) {
    if (text.length() <= longest) {
      return text;
    }
    int end = longest - 3;
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
  }
}
