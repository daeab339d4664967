package bulti.sql.function;

import static bulti.sql.type.Primitive.DATE;
import static bulti.sql.type.Primitive.LONG;
import static bulti.sql.type.Primitive.STRING;
import static bulti.sql.type.Primitive.TIMESTAMP;
import static bulti.sql.type.Primitive.TIMESTAMP_NTZ;

import bulti.sql.error.SqlException;
import bulti.sql.term.Term;
import bulti.sql.type.SqlType;
import bulti.sql.value.DateTimePattern;
import bulti.sql.value.DateTimes;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps from text and as text, by pattern. */
final class DateTextFunctions {
  private static final String USUAL = "yyyy-MM-dd HH:mm:ss";

  private DateTextFunctions() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "typed literal" -> literal(call);
      case "to_date" -> converted(call, DATE, false);
      case "try_to_date" -> converted(call, DATE, true);
      case "to_timestamp" -> converted(call, TIMESTAMP, false);
      case "try_to_timestamp" -> converted(call, TIMESTAMP, true);
      case "unix_timestamp", "to_unix_timestamp" -> seconds(call);
      case "date_format" -> formatted(call.takes(TIMESTAMP, STRING), 1);
      case "from_unixtime" ->
          formatted(
              call.orDefault(1, USUAL, STRING).takes(LONG, STRING).nullable(),
              DateTimes.MICROS_PER_SECOND);
      default -> null;
    };
  }

  /** The one argument is the cast of the literal's text. */
  private static Term literal(Invocation call) {
    try {
      return BuiltIns.constant(call.constant(0), call.type(0), call.options());
    } catch (SqlException e) {
      throw new SqlException(
          SqlException.Kind.PARSE,
          "INVALID_TYPED_LITERAL",
          "'%s' is no %s."
              .formatted(call.argument(0).children().get(0).text(), call.type(0).sql()));
    }
  }

  private static Term converted(Invocation call, SqlType type, boolean orNull) {
    String text = call.arity(1, 2).text();
    if (call.size() == 1 && type == DATE && !call.type(0).isDateTime()) {
      call.takes(STRING);
    }
    Term source = call.size() == 1 ? call.argument(0) : parsed(call, orNull);
    return Coercion.explicit(source, type, orNull, call.options()).written(text);
  }

  /** The timestamp of the first argument, which is read by the pattern if it is text. */
  private static Term parsed(Invocation call, boolean orNull) {
    ZoneId zone = call.options().zone();
    if (call.type(0).isDateTime()) {
      return call.takes(TIMESTAMP, STRING).gives(TIMESTAMP, (Long micros, String unused) -> micros);
    }
    Prepared<DateTimePattern> patterns =
        checked(
            call.takes(STRING, STRING), pattern -> DateTimePattern.forParsing(pattern, Locale.US));
    return call.nullable(orNull || call.hasNullable(0))
        .gives(
            TIMESTAMP,
            (String text, String pattern) -> {
              try {
                return patterns.of(pattern).parseTimestamp(text, zone);
              } catch (DateTimeException e) {
                if (orNull) {
                  return null;
                }
                throw new SqlException(
                    SqlException.Kind.DATE_TIME,
                    "CANNOT_PARSE_TIMESTAMP",
                    "'%s' does not follow the pattern '%s'. Use try_to_timestamp to get null."
                        .formatted(text, pattern));
              }
            });
  }

  private static Term seconds(Invocation call) {
    if (call.size() == 0) {
      return BuiltIns.call(call.name(), call.options(), new Term.Now());
    }
    call.orDefault(1, USUAL, STRING).arity(2).writtenAsGiven();
    if (call.type(0) == TIMESTAMP_NTZ) {
      throw SqlException.unsupported("The function " + call.name() + " of a TIMESTAMP_NTZ");
    }
    Term micros = parsed(call, false);
    return new Invocation("seconds", List.of(micros), call.options())
        .spelled(call.text())
        .gives(LONG, (Long value) -> value / DateTimes.MICROS_PER_SECOND);
  }

  private static Term formatted(Invocation call, long unit) {
    ZoneId zone = call.options().zone();
    Prepared<DateTimePattern> patterns =
        checked(call, pattern -> DateTimePattern.forFormatting(pattern, Locale.US));
    return call.gives(
        STRING,
        (Long time, String pattern) -> patterns.of(pattern).formatTimestamp(time * unit, zone));
  }

  /** A constant pattern that is malformed fails before any task runs. */
  private static Prepared<DateTimePattern> checked(
      Invocation call, Prepared.Maker<DateTimePattern> maker) {
    Prepared<DateTimePattern> patterns = new Prepared<>(maker);
    if (call.argument(1) instanceof Term.Constant given && given.value() instanceof String text) {
      patterns.of(text);
    }
    return patterns;
  }
}
