package bulti.sql.function;

import static bulti.sql.type.Primitive.BINARY;
import static bulti.sql.type.Primitive.BOOLEAN;
import static bulti.sql.type.Primitive.INTEGER;
import static bulti.sql.type.Primitive.LONG;
import static bulti.sql.type.Primitive.STRING;

import bulti.sql.error.SqlException;
import bulti.sql.term.Term;
import bulti.sql.type.SqlArray;
import bulti.sql.value.EditDistance;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of strings. Lengths and positions count code points, and positions start at 1. */
final class TextFunctions {
  private TextFunctions() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "upper", "ucase" -> changed(call, text -> text.toUpperCase(Locale.ROOT));
      case "lower", "lcase" -> changed(call, text -> text.toLowerCase(Locale.ROOT));
      case "initcap" -> changed(call, TextFunctions::capitalized);
      case "length", "len", "char_length", "character_length" ->
          call.arity(1).type(0) == BINARY
              ? call.gives(INTEGER, (byte[] bytes) -> bytes.length)
              : call.takes(STRING).gives(INTEGER, (String text) -> length(text));
      case "trim" -> trimmed(call, "BOTH", true, true);
      case "ltrim" -> trimmed(call, "LEADING", true, false);
      case "rtrim" -> trimmed(call, "TRAILING", false, true);
      case "substring", "substr" -> part(call.orDefault(2, Integer.MAX_VALUE, INTEGER).arity(3));
      case "left" ->
          onlyText(call)
              .takes(STRING, INTEGER)
              .gives(STRING, (String text, Integer count) -> substring(text, 1, count));
      case "right" ->
          call.takes(STRING, INTEGER)
              .nullable()
              .gives(
                  STRING,
                  (String text, Integer count) ->
                      count <= 0 ? "" : substring(text, -count, Integer.MAX_VALUE));
      case "concat" -> concatenation(call);
      case "concat_ws" -> joined(call.atLeast(1));
      case "contains" -> test(call, String::contains);
      case "startswith" -> test(call, String::startsWith);
      case "endswith" -> test(call, String::endsWith);
      case "instr" ->
          call.takes(STRING, STRING)
              .gives(INTEGER, (String text, String part) -> position(part, text, 1));
      case "locate", "position" -> located(call.orDefault(2, 1, INTEGER));
      case "replace" ->
          call.orDefault(2, "", STRING)
              .takes(STRING, STRING, STRING)
              .gives(
                  STRING,
                  (String text, String old, String now) ->
                      old.isEmpty() ? text : text.replace(old, now));
      case "translate" ->
          call.takes(STRING, STRING, STRING).gives(STRING, TextFunctions::translate);
      case "lpad", "rpad" -> padded(onlyText(call).orDefault(2, " ", STRING));
      case "repeat" ->
          call.takes(STRING, INTEGER)
              .gives(STRING, (String text, Integer times) -> text.repeat(Math.max(times, 0)));
      case "reverse" ->
          call.arity(1).type(0) instanceof SqlArray
              ? ArrayFunctions.reversed(call)
              : changed(onlyText(call), text -> new StringBuilder(text).reverse().toString());
      case "ascii" ->
          call.takes(STRING)
              .gives(INTEGER, (String text) -> text.isEmpty() ? 0 : text.codePointAt(0));
      case "chr", "char" ->
          call.takes(LONG)
              .gives(STRING, (Long code) -> code < 0 ? "" : String.valueOf((char) (code & 0xFF)));
      case "substring_index" ->
          call.takes(STRING, STRING, INTEGER).gives(STRING, TextFunctions::upTo);
      case "split_part" ->
          call.takes(STRING, STRING, INTEGER).nullable().gives(STRING, TextFunctions::field);
      case "levenshtein" -> call.takes(STRING, STRING).gives(INTEGER, EditDistance::between);
      case "format_string", "printf" -> formatted(call.atLeast(1).takesAt(0, STRING));
      case "format_number" -> grouped(call.arity(2));
      default -> null;
    };
  }

  private static Invocation onlyText(Invocation call) {
    if (call.types().contains(BINARY)) {
      throw SqlException.unsupported("The function " + call.name() + " of BINARY values");
    }
    return call;
  }

  private static Term changed(Invocation call, Kernels.OfOne<String> function) {
    return call.takes(STRING).gives(STRING, function);
  }

  private static Term test(Invocation call, Kernels.OfTwo<String, String> function) {
    return onlyText(call).takes(STRING, STRING).gives(BOOLEAN, function);
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static String capitalized(String text) {
    StringBuilder result = new StringBuilder();
    int previous = ' ';
    for (int letter : text.toLowerCase(Locale.ROOT).codePoints().toArray()) {
      result.appendCodePoint(previous == ' ' ? Character.toTitleCase(letter) : letter);
      previous = letter;
    }
    return result.toString();
  }

  /** With two arguments, the characters to remove come first. */
  private static Term trimmed(Invocation call, String side, boolean leading, boolean trailing) {
    if (call.arity(1, 2).size() == 1) {
      return changed(call, text -> trim(text, " ", leading, trailing));
    }
    return call.written("TRIM(" + side + " %s FROM %s)")
        .takes(STRING, STRING)
        .gives(STRING, (String unwanted, String text) -> trim(text, unwanted, leading, trailing));
  }

  private static String trim(String text, String unwanted, boolean leading, boolean trailing) {
    int from = 0;
    int to = text.length();
    while (leading && from < to && unwanted.indexOf(text.codePointAt(from)) >= 0) {
      from += Character.charCount(text.codePointAt(from));
    }
    while (trailing && from < to && unwanted.indexOf(text.codePointBefore(to)) >= 0) {
      to -= Character.charCount(text.codePointBefore(to));
    }
    return text.substring(from, to);
  }

  private static Term part(Invocation call) {
    if (call.type(0) != BINARY) {
      return call.takes(STRING, INTEGER, INTEGER).gives(STRING, TextFunctions::substring);
    }
    return call.takes(BINARY, INTEGER, INTEGER)
        .gives(
            BINARY,
            (byte[] bytes, Integer position, Integer count) ->
                substring(new String(bytes, StandardCharsets.ISO_8859_1), position, count)
                    .getBytes(StandardCharsets.ISO_8859_1));
  }

  /** A negative position counts from the end. */
  private static String substring(String text, int position, int count) {
    int length = length(text);
    long start = position > 0 ? position - 1 : position < 0 ? length + position : 0;
    int from = (int) Math.max(start, 0);
    int to = (int) Math.max(0, Math.min(start + count, length));
    if (from >= to) {
      return "";
    }
    return length == text.length()
        ? text.substring(from, to)
        : text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
  }

  private static Term concatenation(Invocation call) {
    if (call.types().stream().anyMatch(SqlArray.class::isInstance)) {
      return ArrayFunctions.concatenation(call);
    } else if (call.size() > 0 && call.types().stream().allMatch(BINARY::equals)) {
      return call.computes(
          BINARY,
          Kernels.ofAll(
              parts -> {
                ByteArrayOutputStream whole = new ByteArrayOutputStream();
                Arrays.stream(parts).forEach(part -> whole.writeBytes((byte[]) part));
                return whole.toByteArray();
              }));
    }
    IntStream.range(0, call.size()).forEach(i -> call.takesAt(i, STRING));
    return call.computes(
        STRING,
        Kernels.ofAll(
            parts -> String.join("", Arrays.copyOf(parts, parts.length, String[].class))));
  }

  private static Term joined(Invocation call) {
    for (int i = 0; i < call.size(); i++) {
      call.takesAt(
          i, i > 0 && call.type(i) instanceof SqlArray ? new SqlArray(STRING, true) : STRING);
    }
    return call.nullable(call.argument(0).nullable())
        .computes(
            STRING,
            Kernels.ofNullable(
                values -> {
                  if (!(values[0] instanceof String separator)) {
                    return null;
                  }
                  StringJoiner whole = new StringJoiner(separator);
                  for (int i = 1; i < values.length; i++) {
                    if (values[i] instanceof String text) {
                      whole.add(text);
                    } else if (values[i] instanceof Object[] texts) {
                      Arrays.stream(texts)
                          .filter(Objects::nonNull)
                          .forEach(text -> whole.add((String) text));
                    }
                  }
                  return whole.toString();
                }));
  }

  private static Term located(Invocation call) {
    call.takes(STRING, STRING, INTEGER);
    return call.nullable(call.argument(0).nullable() || call.argument(1).nullable())
        .computes(
            INTEGER,
            Kernels.ofNullable(
                values -> {
                  if (!(values[2] instanceof Integer start)) {
                    return 0;
                  }
                  return values[0] instanceof String part && values[1] instanceof String text
                      ? position(part, text, start)
                      : null;
                }));
  }

  private static int position(String part, String text, int start) {
    if (start < 1 || part.isEmpty()) {
      return start < 1 ? 0 : 1;
    }
    int found =
        start > length(text) ? -1 : text.indexOf(part, text.offsetByCodePoints(0, start - 1));
    return found < 0 ? 0 : text.codePointCount(0, found) + 1;
  }

  private static String translate(String text, String from, String to) {
    StringBuilder result = new StringBuilder();
    int[] replacements = to.codePoints().toArray();
    for (int letter : text.codePoints().toArray()) {
      int found = from.indexOf(letter);
      int index = found < 0 ? -1 : from.codePointCount(0, found);
      if (index < replacements.length) {
        result.appendCodePoint(index < 0 ? letter : replacements[index]);
      }
    }
    return result.toString();
  }

  private static Term padded(Invocation call) {
    boolean before = call.name().equals("lpad");
    return call.takes(STRING, INTEGER, STRING)
        .gives(
            STRING,
            (String text, Integer width, String pad) -> {
              int missing = width - Math.min(width, length(text));
              if (missing == 0 || pad.isEmpty()) {
                return substring(text, 1, width);
              }
              String padding = substring(pad.repeat(missing / length(pad) + 1), 1, missing);
              return before ? padding + text : text + padding;
            });
  }

  /** What lies before so many separators, or after so many from the end. */
  private static String upTo(String text, String separator, int count) {
    if (separator.isEmpty() || count == 0) {
      return "";
    }
    int at = count > 0 ? -1 : text.length();
    for (long left = Math.abs((long) count); left > 0; left--) {
      at = count > 0 ? text.indexOf(separator, at + 1) : text.lastIndexOf(separator, at - 1);
      if (at < 0) {
        return text;
      }
    }
    return count > 0 ? text.substring(0, at) : text.substring(at + separator.length());
  }

  private static String field(String text, String separator, int number) {
    String[] fields =
        separator.isEmpty() ? new String[] {text} : text.split(Pattern.quote(separator), -1);
    int index = NestedValues.fromOne(number, fields.length);
    return index < 0 || index >= fields.length ? "" : fields[index];
  }

  private static Term formatted(Invocation call) {
    if (call.types().stream().anyMatch(type -> type.isNested() || type == BINARY)) {
      throw SqlException.unsupported("Formatting nested or BINARY values with " + call.name());
    }
    return call.nullable(call.argument(0).nullable())
        .computes(
            STRING,
            Kernels.ofNullable(
                values ->
                    values[0] instanceof String format
                        ? String.format(
                            Locale.US, format, Arrays.copyOfRange(values, 1, values.length))
                        : null));
  }

  /** The second argument is a number of decimals, or a pattern. */
  private static Term grouped(Invocation call) {
    call.number(0);
    Prepared<DecimalFormat> formats =
        new Prepared<>(
            pattern -> new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US)));
    return call.takesAt(1, call.type(1) == STRING ? STRING : INTEGER)
        .nullable()
        .gives(
            STRING,
            (Number number, Object form) -> {
              if (form instanceof Integer decimals) {
                return decimals < 0
                    ? null
                    : formats
                        .of("#,##0" + (decimals > 0 ? "." : "") + "0".repeat(decimals))
                        .format(number);
              }
              return formats.of(form.equals("") ? "#,##0" : (String) form).format(number);
            });
  }
}
