package bulti.sql.parser;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression.Literal;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.tree.ParseTree;

/** The values of names, strings and numbers as they are written. */
final class Literals {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:u(\\p{XDigit}{4})|U(\\p{XDigit}{8})|([01][0-7]{2})|(.))", Pattern.DOTALL);

  private Literals() {}

  static String name(ParseTree identifier) {
    String text = identifier.getText();
    return text.startsWith("`") ? text.substring(1, text.length() - 1).replace("``", "`") : text;
  }

  static List<String> names(List<? extends ParseTree> identifiers) {
    return identifiers.stream().map(Literals::name).toList();
  }

  static String text(String token) {
    char quote = token.charAt(token.length() - 1);
    if (token.charAt(0) != quote) {
      return token.substring(2, token.length() - 1);
    }
    StringBuilder text = new StringBuilder();
    Matcher escape = ESCAPE.matcher(token);
    for (int at = 1; at < token.length() - 1; ) {
      if (token.charAt(at) == '\\' && escape.region(at, token.length() - 1).lookingAt()) {
        text.append(escaped(escape));
        at = escape.end();
      } else {
        text.append(token.charAt(at));
        at += token.charAt(at) == quote ? 2 : 1;
      }
    }
    return text.toString();
  }

  /** A number, with its sign and perhaps a letter for its type. */
  static Literal number(String token) {
    String text = token.toUpperCase(Locale.ROOT);
    String digits = text.replaceFirst("(BD|[LSYDF])$", "");
    String suffix = text.substring(digits.length());
    try {
      if (suffix.equals("F") || suffix.equals("D") || (suffix.isEmpty() && digits.contains("E"))) {
        Literal literal =
            suffix.equals("F")
                ? new Literal(Float.valueOf(digits), Primitive.FLOAT)
                : new Literal(Double.valueOf(digits), Primitive.DOUBLE);
        if (literal.value() instanceof Number number && Double.isFinite(number.doubleValue())) {
          return literal;
        }
        throw new NumberFormatException();
      }
      return switch (suffix) {
        case "Y" -> new Literal(Byte.valueOf(digits), Primitive.BYTE);
        case "S" -> new Literal(Short.valueOf(digits), Primitive.SHORT);
        case "L" -> new Literal(Long.valueOf(digits), Primitive.LONG);
        default -> exact(new BigDecimal(digits), suffix.isEmpty() && !digits.contains("."));
      };
    } catch (NumberFormatException e) {
      throw new SqlException(
          SqlException.Kind.PARSE,
          "INVALID_NUMERIC_LITERAL_RANGE",
          "The number " + token + " is outside the range of its type.");
    }
  }

  private static Literal exact(BigDecimal number, boolean whole) {
    if (number.scale() < -SqlDecimal.MOST_DIGITS) {
      throw new NumberFormatException();
    }
    int bits = whole ? number.toBigInteger().bitLength() : Long.SIZE;
    return bits < Integer.SIZE
        ? Literal.of(number.intValue())
        : bits < Long.SIZE ? new Literal(number.longValue(), Primitive.LONG) : Literal.of(number);
  }

  private static String escaped(Matcher escape) {
    if (escape.group(4) == null) {
      String hex = escape.group(1) != null ? escape.group(1) : escape.group(2);
      return Character.toString(
          hex != null ? Integer.parseUnsignedInt(hex, 16) : Integer.parseInt(escape.group(3), 8));
    }
    return switch (escape.group(4)) {
      case "0" -> "\0";
      case "b" -> "\b";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "Z" -> "\032";
      case "%", "_" -> escape.group();
      default -> escape.group(4);
    };
  }
}
