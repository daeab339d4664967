package bulti.sql.files;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Partition folders' names, such as {@code city=a%2Fb}, escaped as Spark and Hive escape them. */
final class FolderNames {
  /** Stands for null, and for the empty string. */
  static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

  private static final String ESCAPED = "\"#%'*/:=?\\\u007F{[]^";
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

  private FolderNames() {}

  static String of(String column, @Nullable String value) {
    return escape(column) + "=" + (value == null || value.isEmpty() ? NO_VALUE : escape(value));
  }

  static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter < ' ' || ESCAPED.indexOf(letter) >= 0) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) letter));
      } else {
        escaped.append(letter);
      }
    }
    return escaped.toString();
  }
}
