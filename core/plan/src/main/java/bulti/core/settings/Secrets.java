package bulti.core.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Hides the settings whose key or value looks like a secret, wherever settings are shown. */
public final class Secrets {
  private static final String HIDDEN = "*********(redacted)";

  private static final String IN_URL = "://[^/@:\\s]*:[^/@\\s]+@";

  /** Hidden whatever the user's pattern says: the usual words, and a password inside a URL. */
  private static final String ALWAYS =
      "(?i:secret|password|passwd|token|credential|(access|account|api|private)[._-]?key|[;?&]pwd=)|"
          + IN_URL;

  /** In a sentence, such a word is a secret only if a value is given to it. */
  private static final String IN_PROSE =
      "(?i:secret|password|passwd|pwd|token|(access|account|api|private)[._-]?key)=|" + IN_URL;

  private final List<Pattern> patterns = new ArrayList<>(List.of(Pattern.compile(ALWAYS)));

  /** Also hides what {@code spark.redaction.regex} finds. */
  public Secrets(Settings settings) {
    // In settings that were read from an event log, the pattern may have hidden itself.
    settings
        .find(CoreSettings.REDACTION)
        .filter(pattern -> !pattern.equals(HIDDEN))
        .ifPresent(pattern -> patterns.add(Pattern.compile(pattern)));
  }

  public SortedMap<String, String> hide(Map<String, String> settings) {
    SortedMap<String, String> shown = new TreeMap<>(settings);
    shown.replaceAll((key, value) -> isSecret(key) || isSecret(value) ? HIDDEN : value);
    return shown;
  }

  /** A label that people are meant to read: hidden only if it spells a secret out. */
  public String hideInLabel(String label) {
    boolean secret =
        Pattern.compile(IN_PROSE).matcher(label).find()
            || patterns.stream().skip(1).anyMatch(pattern -> pattern.matcher(label).find());
    return secret ? HIDDEN : label;
  }

  private boolean isSecret(String text) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(text).find());
  }
}
