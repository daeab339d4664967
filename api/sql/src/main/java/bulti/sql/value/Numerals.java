package bulti.sql.value;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads numbers and truth values as a cast does. Each method gives null for other text. */
final class Numerals {
  private Numerals() {}

  /** The text without spaces and control characters at its ends. */
  static String trim(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isBlank(text.charAt(from))) {
      from++;
    }
    while (from < to && isBlank(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  static @Nullable Long whole(String text) {
    String digits = trim(text);
    for (int i = 0; i < digits.length(); i++) {
      if (digits.charAt(i) > '9') {
        return null;
      }
    }
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  static @Nullable Number floating(String text, boolean single) {
    try {
      return single ? (Number) Float.valueOf(text) : (Number) Double.valueOf(text);
    } catch (NumberFormatException e) {
      Double special =
          switch (text.trim().toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan" -> Double.NaN;
            default -> null;
          };
      if (special != null && single) {
        return special.floatValue();
      }
      return special;
    }
  }

  static @Nullable BigDecimal decimal(String text) {
    try {
      return new BigDecimal(text.trim());
    } catch (NumberFormatException e) {
      return null;
    }
  }

  static @Nullable Boolean truth(String text) {
    return switch (trim(text).toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "1" -> true;
      case "f", "false", "n", "no", "0" -> false;
      default -> null;
    };
  }

  private static boolean isBlank(char character) {
    return character <= ' ' || character == 0x7F;
  }
}
