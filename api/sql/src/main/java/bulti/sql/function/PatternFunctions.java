package bulti.sql.function;

import static bulti.sql.type.Primitive.BOOLEAN;
import static bulti.sql.type.Primitive.INTEGER;
import static bulti.sql.type.Primitive.STRING;

import bulti.sql.error.SqlException;
import bulti.sql.term.Term;
import bulti.sql.type.SqlArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** LIKE, and the functions of regular expressions. */
final class PatternFunctions {
  private PatternFunctions() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "like", "ilike" -> like(call.arity(2, 3));
      case "rlike", "regexp", "regexp_like" ->
          found(call.shownAs(call.name().toUpperCase(Locale.ROOT)));
      case "split" -> split(call.orDefault(2, -1, INTEGER));
      case "regexp_replace" -> replaced(call.orDefault(3, 1, INTEGER));
      case "regexp_extract", "regexp_extract_all" -> extracted(call.orDefault(2, 1, INTEGER));
      default -> null;
    };
  }

  private static Prepared<Pattern> patterns(Invocation call) {
    String function = call.name();
    return new Prepared<>(
        text -> {
          try {
            return Pattern.compile(text);
          } catch (PatternSyntaxException e) {
            throw SqlException.runtime(
                "INVALID_PARAMETER_VALUE.PATTERN",
                "The pattern '%s' of %s is malformed: %s."
                    .formatted(text, function, e.getDescription()));
          }
        });
  }

  private static Term like(Invocation call) {
    boolean anyCase = call.name().equals("ilike");
    String escape = call.size() == 2 ? "\\" : String.valueOf(call.constant(2));
    if (escape.length() != 1) {
      throw SqlException.analysis("INVALID_ESCAPE_CHAR", "ESCAPE takes a single character.");
    }
    call.written(
        anyCase ? "ilike(%s, %s)" : escape.equals("\\") ? "%s LIKE %s" : "%s LIKE %s ESCAPE '%s'");
    call.takesAt(0, STRING).takesAt(1, STRING);
    Prepared<Pattern> patterns =
        new Prepared<>(
            text -> fromLike(anyCase ? text.toLowerCase(Locale.ROOT) : text, escape.charAt(0)));
    return call.gives(
        BOOLEAN,
        (String text, String pattern) ->
            patterns.of(pattern).matcher(anyCase ? text.toLowerCase(Locale.ROOT) : text).matches());
  }

  /**
   * Each stretch between two percent signs is matched at its first place and never tried again,
   * which is enough, and keeps the time from growing as a power of their number.
   */
  private static Pattern fromLike(String like, char escape) {
    List<StringBuilder> stretches = new ArrayList<>(List.of(new StringBuilder()));
    int[] letters = like.codePoints().toArray();
    for (int i = 0; i < letters.length; i++) {
      StringBuilder stretch = stretches.get(stretches.size() - 1);
      if (letters[i] == escape) {
        if (++i == letters.length || (letters[i] != escape && "%_".indexOf(letters[i]) < 0)) {
          throw SqlException.analysis(
              i == letters.length
                  ? "INVALID_FORMAT.ESC_AT_THE_END"
                  : "INVALID_FORMAT.ESC_IN_THE_MIDDLE",
              "In '" + like + "', the escape character must stand before %, _ or itself.");
        }
        stretch.append(Pattern.quote(Character.toString(letters[i])));
      } else if (letters[i] == '%') {
        stretches.add(new StringBuilder());
      } else {
        stretch.append(letters[i] == '_' ? "." : Pattern.quote(Character.toString(letters[i])));
      }
    }
    StringBuilder regex = new StringBuilder(stretches.get(0));
    for (int i = 1; i < stretches.size(); i++) {
      regex
          .append(i + 1 < stretches.size() ? "(?>.*?" : "(?:.*")
          .append(stretches.get(i))
          .append(')');
    }
    return Pattern.compile(regex.toString(), Pattern.DOTALL);
  }

  private static Term found(Invocation call) {
    Prepared<Pattern> patterns = patterns(call);
    return call.takes(STRING, STRING)
        .gives(BOOLEAN, (String text, String pattern) -> patterns.of(pattern).matcher(text).find());
  }

  private static Term split(Invocation call) {
    Prepared<Pattern> patterns = patterns(call);
    return call.takes(STRING, STRING, INTEGER)
        .gives(
            new SqlArray(STRING, false),
            (String text, String pattern, Integer limit) -> {
              int most = limit > 0 ? limit : -1;
              if (pattern.isEmpty() && !text.isEmpty()) {
                return letters(text, limit);
              }
              // A string splits at a single plain character without a matcher.
              String[] parts =
                  pattern.length() == 1 && "()[*+?{\\".indexOf(pattern.charAt(0)) < 0
                      ? text.split(pattern, most)
                      : patterns.of(pattern).split(text, most);
              return Arrays.copyOf(parts, parts.length, Object[].class);
            });
  }

  private static Object[] letters(String text, int limit) {
    int[] letters = text.codePoints().toArray();
    Object[] parts = new Object[limit > 0 ? Math.min(limit, letters.length) : letters.length];
    Arrays.setAll(
        parts, i -> new String(letters, i, i + 1 < parts.length ? 1 : letters.length - i));
    return parts;
  }

  private static Term replaced(Invocation call) {
    Prepared<Pattern> patterns = patterns(call);
    if (call.takes(STRING, STRING, STRING, INTEGER).constant(3) instanceof Integer start
        && start < 1) {
      throw call.mismatch("VALUE_OUT_OF_RANGE", "the position must be positive");
    }
    return call.computes(
        STRING,
        Kernels.ofAll(
            values -> {
              String text = (String) values[0];
              int from = (Integer) values[3] - 1;
              Pattern pattern = patterns.of((String) values[1]);
              if (from > 0 && from >= text.length()) {
                return text;
              }
              try {
                return text.substring(0, from)
                    + pattern.matcher(text.substring(from)).replaceAll((String) values[2]);
              } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw SqlException.runtime(
                    "INVALID_REGEXP_REPLACE",
                    "The replacement '" + values[2] + "' is malformed: " + e.getMessage() + ".");
              }
            }));
  }

  private static Term extracted(Invocation call) {
    Prepared<Pattern> patterns = patterns(call);
    boolean all = call.name().endsWith("_all");
    return call.takes(STRING, STRING, INTEGER)
        .gives(
            all ? new SqlArray(STRING, true) : STRING,
            (String text, String pattern, Integer group) -> {
              Matcher matcher = patterns.of(pattern).matcher(text);
              List<String> found = new ArrayList<>();
              while ((all || found.isEmpty()) && matcher.find()) {
                if (group < 0 || group > matcher.groupCount()) {
                  throw SqlException.runtime(
                      "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
                      "The pattern '" + pattern + "' has no group " + group + ".");
                }
                found.add(Objects.requireNonNullElse(matcher.group(group), ""));
              }
              return all ? found.toArray() : String.join("", found);
            });
  }
}
