package bulti.driver.status;

/** Bounds the users' text that is kept or shown. */
public final class Abbreviation {
  private Abbreviation() {}

  /** The text, or its start and three dots, never cut inside a surrogate pair. */
  public static String of(String text, int longest) {
    if (text.length() <= longest) {
      return text;
    }
    int end = longest - 3;
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
  }
}
