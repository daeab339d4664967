package bulti.ui.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hides the settings whose key or value looks like a secret. */
public final class Secrets {
  public static final String HIDDEN = "*********(redacted)";

  /** Hidden whatever the user's pattern says: Spark's default, and a password inside a URL. */
  private static final String ALWAYS =
      "(?i:secret|password|passwd|token|access[._]?key|account[._]key|api[._]?key|credential)"
          + "|://[^/@:\\s]+:[^/@\\s]+@";

  private final List<Pattern> patterns = new ArrayList<>(List.of(Pattern.compile(ALWAYS)));

  /** Also hides what {@code pattern} finds, if one is given. */
  public Secrets(@Nullable String pattern) {
    if (pattern != null) {
      patterns.add(Pattern.compile(pattern));
    }
  }

  public SortedMap<String, String> hide(Map<String, String> settings) {
    SortedMap<String, String> shown = new TreeMap<>(settings);
    shown.replaceAll((key, value) -> isSecret(key) || isSecret(value) ? HIDDEN : value);
    return shown;
  }

  private boolean isSecret(String text) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(text).find());
  }
}
