package bulti.sql.value;

import static bulti.sql.type.Primitive.BINARY;
import static bulti.sql.type.Primitive.BOOLEAN;
import static bulti.sql.type.Primitive.DATE;
import static bulti.sql.type.Primitive.DOUBLE;
import static bulti.sql.type.Primitive.FLOAT;
import static bulti.sql.type.Primitive.LONG;
import static bulti.sql.type.Primitive.NULL;
import static bulti.sql.type.Primitive.STRING;
import static bulti.sql.type.Primitive.TIMESTAMP;
import static bulti.sql.type.Primitive.TIMESTAMP_NTZ;

import bulti.sql.error.SqlException;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** ANSI casts: a value that the new type cannot hold is a failure. */
public final class Casts {
  private Casts() {}

  public static boolean isAllowed(SqlType from, SqlType to) {
    if (from.equals(to) || from == NULL || to == STRING) {
      return true;
    } else if (from.isNested() || to.isNested()) {
      return partsMatch(from, to, Casts::isAllowed);
    } else if (from == STRING) {
      return to != NULL;
    } else if (to.isNumeric()) {
      return from.isNumeric() || from == BOOLEAN || from == TIMESTAMP;
    }
    return from.isNumeric()
        ? to == BOOLEAN || to == TIMESTAMP
        : from.isDateTime() && to.isDateTime();
  }

  /** Whether the cast loses so little that an encoder may make it unasked. */
  public static boolean isUpCast(SqlType from, SqlType to) {
    if (from.equals(to) || from == NULL) {
      return true;
    } else if (from.isNested() || to.isNested()) {
      return partsMatch(from, to, Casts::isUpCast);
    } else if (from instanceof SqlDecimal || to instanceof SqlDecimal) {
      return to == STRING || holdsAll(from, to);
    } else if (from.isNumeric() && to.isNumeric()) {
      return ((Primitive) from).compareTo((Primitive) to) < 0;
    }
    return to == STRING
        || (from.isDateTime() && to.isDateTime() && to != DATE)
        || (from == TIMESTAMP && to == LONG)
        || (from == LONG && to == TIMESTAMP);
  }

  /** Whether Spark marks the cast's result as nullable even if its input is not. */
  public static boolean isMarkedNullable(SqlType from, SqlType to) {
    if (from.equals(to) || from == NULL || to == STRING) {
      return false;
    } else if (from == STRING) {
      return to != BINARY;
    } else if (to instanceof SqlDecimal decimal) {
      return from == BOOLEAN ? decimal.wholeDigits() < 1 : !keepsMagnitude(from, decimal);
    } else if (from == DATE || to == DATE) {
      return from != TIMESTAMP && to != TIMESTAMP;
    } else if (from == TIMESTAMP) {
      return to.isIntegral() && to != LONG;
    }
    return (from.isFloating() && to == TIMESTAMP)
        || (from.isNumeric() && !from.isIntegral() && to.isIntegral());
  }

  public static Conversion of(SqlType from, SqlType to, ZoneId zone) {
    if (!isAllowed(from, to)) {
      throw refusal(from, to);
    } else if (from.equals(to) || from == NULL) {
      return value -> value;
    } else if (to == STRING) {
      return ValueText.of(from, zone);
    } else if (to.isNested()) {
      return nested(from, to, (one, other) -> inQuery(one, other, zone));
    } else if (from == STRING) {
      return fromText(to, zone);
    } else if (from == BOOLEAN) {
      Conversion number = of(Primitive.INTEGER, to, zone);
      return value -> number.apply((Boolean) value ? 1 : 0);
    } else if (to == BOOLEAN) {
      return value -> ((Number) value).doubleValue() != 0;
    } else if (from.isDateTime() && to.isDateTime()) {
      return betweenTimes(from, to, zone);
    } else if (from == TIMESTAMP) {
      return seconds(to, zone);
    }
    return to == TIMESTAMP ? fromSeconds(from) : betweenNumbers(from, to);
  }

  /** A cast that gives null where {@link #of} fails, also for a part of a nested value. */
  @FunctionalInterface
  public interface Attempt extends Serializable {
    @Nullable Object apply(Object value);
  }

  /** As {@link #of}, but that NaN and the infinities become null as decimals. */
  public static Attempt inQuery(SqlType from, SqlType to, ZoneId zone) {
    Conversion cast = of(from, to, zone);
    return from.isFloating() && to instanceof SqlDecimal
        ? value -> Double.isFinite(((Number) value).doubleValue()) ? cast.apply(value) : null
        : cast::apply;
  }

  public static Attempt orNull(SqlType from, SqlType to, ZoneId zone) {
    Conversion cast =
        from.isNested() && to.isNested()
            ? nested(from, to, (one, other) -> orNull(one, other, zone))
            : of(from, to, zone);
    return value -> {
      try {
        return cast.apply(value);
      } catch (SqlException | ArithmeticException e) {
        return null;
      }
    };
  }

  public static SqlException refusal(SqlType from, SqlType to) {
    return SqlException.analysis(
        "DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION",
        from.sql() + " cannot be cast to " + to.sql() + ".");
  }

  /** A whole number as a value of an integral type, or null if it is out of range. */
  public static @Nullable Object narrowed(long number, SqlType type) {
    return switch ((Primitive) type) {
      case BYTE -> number == (byte) number ? (Object) (byte) number : null;
      case SHORT -> number == (short) number ? (Object) (short) number : null;
      case INTEGER -> number == (int) number ? (Object) (int) number : null;
      default -> (Object) number;
    };
  }

  private static boolean holdsAll(SqlType from, SqlType to) {
    if (to instanceof SqlDecimal wide && (from.isIntegral() || from instanceof SqlDecimal)) {
      SqlDecimal narrow = SqlDecimal.holding(from);
      return wide.wholeDigits() >= narrow.wholeDigits() && wide.scale() >= narrow.scale();
    }
    return from instanceof SqlDecimal narrow
        && to.isIntegral()
        && narrow.scale() == 0
        && narrow.precision() < SqlDecimal.holding(to).precision() - (to == LONG ? 1 : 0);
  }

  private static boolean keepsMagnitude(SqlType from, SqlDecimal to) {
    return holdsAll(from, to)
        || (from instanceof SqlDecimal narrow && to.wholeDigits() > narrow.wholeDigits());
  }

  private static boolean partsMatch(SqlType from, SqlType to, BiPredicate<SqlType, SqlType> test) {
    if (from instanceof SqlArray one && to instanceof SqlArray other) {
      return test.test(one.element(), other.element())
          && (other.containsNull() || !one.containsNull());
    } else if (from instanceof SqlMap one && to instanceof SqlMap other) {
      return test.test(one.key(), other.key())
          && test.test(one.value(), other.value())
          && (other.valueContainsNull() || !one.valueContainsNull());
    }
    return from instanceof SqlStruct one
        && to instanceof SqlStruct other
        && one.size() == other.size()
        && IntStream.range(0, one.size())
            .allMatch(
                i ->
                    test.test(one.field(i).type(), other.field(i).type())
                        && (other.field(i).nullable() || !one.field(i).nullable()));
  }

  private static Conversion nested(
      SqlType from, SqlType to, BiFunction<SqlType, SqlType, Attempt> casts) {
    if (from instanceof SqlArray one && to instanceof SqlArray other) {
      Attempt[] element = {casts.apply(one.element(), other.element())};
      return value -> each((Object[]) value, element);
    } else if (from instanceof SqlMap one && to instanceof SqlMap other) {
      Attempt[] key = {casts.apply(one.key(), other.key())};
      Attempt[] entry = {casts.apply(one.value(), other.value())};
      return value -> {
        MapValue map = (MapValue) value;
        Object[] keys = new Object[map.size()];
        for (int i = 0; i < keys.length; i++) {
          keys[i] = required(key[0].apply(map.keys()[i]), map.keys()[i], other.key());
        }
        return new MapValue(keys, each(map.values(), entry));
      };
    }
    Attempt[] fields = new Attempt[((SqlStruct) to).size()];
    Arrays.setAll(
        fields,
        i -> casts.apply(((SqlStruct) from).field(i).type(), ((SqlStruct) to).field(i).type()));
    return value -> each((Object[]) value, fields);
  }

  private static @Nullable Object[] each(@Nullable Object[] values, Attempt[] casts) {
    @Nullable Object[] results = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      results[i] = value == null ? null : casts[Math.min(i, casts.length - 1)].apply(value);
    }
    return results;
  }

  private static Conversion fromText(SqlType to, ZoneId zone) {
    if (to instanceof SqlDecimal decimal) {
      return text -> {
        BigDecimal number = (BigDecimal) required(Numerals.decimal((String) text), text, to);
        if ((long) number.precision() - number.scale() > SqlDecimal.MOST_DIGITS) {
          throw new SqlException(
              SqlException.Kind.ARITHMETIC,
              "NUMERIC_OUT_OF_SUPPORTED_RANGE",
              "'" + text + "' has more than the 38 digits that a decimal can hold.");
        }
        return Decimals.fitOrFail(number, decimal);
      };
    }
    return switch ((Primitive) to) {
      case BINARY -> text -> ((String) text).getBytes(StandardCharsets.UTF_8);
      case BOOLEAN -> text -> required(Numerals.truth((String) text), text, to);
      case FLOAT, DOUBLE ->
          text -> required(Numerals.floating((String) text, to == FLOAT), text, to);
      case DATE -> text -> required(DateTimes.parseDate((String) text), text, to);
      case TIMESTAMP -> text -> required(DateTimes.parseTimestamp((String) text, zone), text, to);
      case TIMESTAMP_NTZ ->
          text -> required(DateTimes.parseLocalTimestamp((String) text, true), text, to);
      default ->
          text -> {
            Long number = Numerals.whole((String) text);
            return required(number == null ? null : narrowed(number, to), text, to);
          };
    };
  }

  private static Conversion betweenTimes(SqlType from, SqlType to, ZoneId zone) {
    ZoneId source = DateTimes.zoneOf(from, zone);
    ZoneId target = DateTimes.zoneOf(to, zone);
    if (from == DATE) {
      return days -> DateTimes.startOfDay((Integer) days, target);
    }
    return to == DATE
        ? micros -> DateTimes.days(DateTimes.local((Long) micros, source).toLocalDate())
        : micros -> DateTimes.micros(DateTimes.local((Long) micros, source), target);
  }

  private static Conversion seconds(SqlType to, ZoneId zone) {
    if (to.isIntegral()) {
      Conversion whole = betweenNumbers(LONG, to);
      return micros -> whole.apply(Math.floorDiv((Long) micros, DateTimes.MICROS_PER_SECOND));
    }
    Conversion fractional = of(DOUBLE, to, zone);
    return micros -> fractional.apply((Long) micros / (double) DateTimes.MICROS_PER_SECOND);
  }

  private static Conversion fromSeconds(SqlType from) {
    if (from.isIntegral()) {
      return value -> TimeUnit.SECONDS.toMicros(((Number) value).longValue());
    } else if (from instanceof SqlDecimal) {
      return value -> ((BigDecimal) value).movePointRight(6).longValue();
    }
    Conversion whole = betweenNumbers(DOUBLE, LONG);
    return value -> {
      double seconds = ((Number) value).doubleValue();
      required(Double.isFinite(seconds) ? value : null, value, TIMESTAMP);
      return whole.apply(seconds * DateTimes.MICROS_PER_SECOND);
    };
  }

  private static Conversion betweenNumbers(SqlType from, SqlType to) {
    if (to == DOUBLE) {
      return value -> ((Number) value).doubleValue();
    } else if (to == FLOAT) {
      return value -> ((Number) value).floatValue();
    } else if (to instanceof SqlDecimal decimal) {
      return value -> Decimals.fitOrFail(exact((Number) value, decimal), decimal);
    } else if (from.isIntegral()) {
      return value -> inRange(narrowed(((Number) value).longValue(), to), value, from, to);
    } else if (from.isFloating()) {
      return value -> {
        double number = ((Number) value).doubleValue();
        boolean fits = Math.abs(number) <= 0x1p63;
        return inRange(fits ? narrowed((long) number, to) : null, value, from, to);
      };
    }
    return value -> {
      BigInteger whole = ((BigDecimal) value).toBigInteger();
      boolean fits = whole.bitLength() < Long.SIZE;
      return inRange(fits ? narrowed(whole.longValue(), to) : null, value, from, to);
    };
  }

  private static BigDecimal exact(Number number, SqlDecimal to) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    } else if (number instanceof Double || number instanceof Float) {
      required(Double.isFinite(number.doubleValue()) ? number : null, number, to);
      return BigDecimal.valueOf(number.doubleValue());
    }
    return BigDecimal.valueOf(number.longValue());
  }

  private static Object inRange(@Nullable Object result, Object value, SqlType from, SqlType to) {
    if (result == null) {
      throw new SqlException(
          SqlException.Kind.ARITHMETIC,
          "CAST_OVERFLOW",
          "The %s %s is out of the range of %s. Use a wider type, or try_cast to get null."
              .formatted(from.sql(), value, to.sql()));
    }
    return result;
  }

  private static Object required(@Nullable Object result, Object value, SqlType to) {
    if (result == null) {
      SqlException.Kind kind =
          to.isNumeric()
              ? SqlException.Kind.NUMBER_FORMAT
              : to.isDateTime() ? SqlException.Kind.DATE_TIME : SqlException.Kind.RUNTIME;
      throw new SqlException(
          kind,
          "CAST_INVALID_INPUT",
          "'%s' cannot be cast to %s. Correct the value, or use try_cast to get null."
              .formatted(value, to.sql()));
    }
    return result;
  }
}
