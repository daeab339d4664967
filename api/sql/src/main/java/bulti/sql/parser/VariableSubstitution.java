package bulti.sql.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills in each {@code ${name}} of SQL text before it is parsed, so inside quotes too.
 *
 * @param settings gives a session's setting, or null if it is not set
 */
public record VariableSubstitution(Function<String, @Nullable String> settings) {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(?:(\\w++):)?([^\\s}]++)}");

  public String filledIn(String text) {
    return filledIn(text, List.of());
  }

  private String filledIn(String text, List<String> enclosing) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> Matcher.quoteReplacement(expanded(reference, enclosing)));
  }

  private String expanded(MatchResult reference, List<String> enclosing) {
    if (enclosing.contains(reference.group())) {
      throw new IllegalArgumentException(
          "The variable " + reference.group() + " refers to itself.");
    }
    String value = valueOf(reference.group(1), reference.group(2));
    if (value == null) {
      return reference.group();
    }
    List<String> path = new ArrayList<>(enclosing);
    path.add(reference.group());
    return filledIn(value, path);
  }

  /** Null leaves the reference as it is written. A setting that is not set is empty. */
  private @Nullable String valueOf(@Nullable String source, String name) {
    return switch (source == null ? "spark" : source) {
      case "env" -> System.getenv(name);
      case "system" -> System.getProperty(name);
      case "spark", "sparkconf", "hivevar", "hiveconf" -> {
        String value = settings.apply(name);
        yield value == null ? "" : value;
      }
      default -> null;
    };
  }
}
