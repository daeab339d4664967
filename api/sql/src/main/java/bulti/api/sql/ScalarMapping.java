package bulti.api.sql;

import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import bulti.sql.value.Casts;
import bulti.sql.value.Conversion;
import bulti.sql.value.DateTimes;
import bulti.sql.value.Decimals;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import scala.math.BigInt;

/** A number, a text, bytes, a date or a time, read as objects of the {@code external} class. */
public record ScalarMapping(SqlType type, Class<?> external) implements ValueMapping {
  /**
   * Before 1900 began anywhere, {@link Timestamp} has other calendars and zones than the engine.
   */
  private static final long MODERN_MILLIS = -2_208_902_400_000L;

  /** Null if the class is none of these. */
  public static @Nullable ScalarMapping find(Class<?> external) {
    SqlType type =
        switch (boxed(external).getName()) {
          case "java.lang.Boolean" -> Primitive.BOOLEAN;
          case "java.lang.Byte" -> Primitive.BYTE;
          case "java.lang.Short" -> Primitive.SHORT;
          case "java.lang.Integer" -> Primitive.INTEGER;
          case "java.lang.Long" -> Primitive.LONG;
          case "java.lang.Float" -> Primitive.FLOAT;
          case "java.lang.Double" -> Primitive.DOUBLE;
          case "java.lang.String" -> Primitive.STRING;
          case "[B" -> Primitive.BINARY;
          case "java.math.BigDecimal", "scala.math.BigDecimal" -> SqlDecimal.WIDEST;
          case "java.math.BigInteger", "scala.math.BigInt" ->
              new SqlDecimal(SqlDecimal.MOST_DIGITS, 0);
          case "java.sql.Date", "java.time.LocalDate" -> Primitive.DATE;
          case "java.sql.Timestamp", "java.time.Instant" -> Primitive.TIMESTAMP;
          case "java.time.LocalDateTime" -> Primitive.TIMESTAMP_NTZ;
          default -> external.isEnum() ? Primitive.STRING : null;
        };
    return type == null ? null : new ScalarMapping(type, external);
  }

  @Override
  public boolean nullable() {
    return !external.isPrimitive();
  }

  /** Whether the program's objects are the engine's values, and cannot change. */
  boolean isIdentity() {
    return external == String.class
        || type == Primitive.BOOLEAN
        || type.isIntegral()
        || type.isFloating();
  }

  @Override
  public Translation writer(String path) {
    Class<?> plain = isIdentity() ? boxed(external) : null;
    return value -> value == null || value.getClass() == plain ? value : write(value, path);
  }

  @Override
  public Translation reader(SqlType actual, String path, SqlOptions options) {
    if (!Casts.isUpCast(actual, type) && !isAnyDecimal(actual)) {
      throw ValueMapping.wrongType(actual, type.sql(), path);
    }
    Translation reader;
    if (actual.equals(type) || actual == Primitive.NULL || isAnyDecimal(actual)) {
      reader = isIdentity() ? Translation.NONE : ValueMapping.nullSafe(this::read);
    } else {
      Conversion cast = Casts.of(actual, type, options.zone());
      reader = ValueMapping.nullSafe(value -> read(cast.apply(value)));
    }
    return ValueMapping.checked(reader, nullable(), path);
  }

  private boolean isAnyDecimal(SqlType actual) {
    return actual instanceof SqlDecimal && type.equals(SqlDecimal.WIDEST);
  }

  private Object write(Object value, String path) {
    BigDecimal number = type instanceof SqlDecimal ? decimal(value) : null;
    if (number != null) {
      return Decimals.fitOrFail(number, (SqlDecimal) type);
    } else if (type == Primitive.BINARY && value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (type == Primitive.STRING && value instanceof Enum<?> constant) {
      return constant.name();
    } else if (type == Primitive.STRING && value instanceof Character) {
      return value.toString();
    } else if (type == Primitive.DATE && value instanceof Date date) {
      return DateTimes.days(date.toLocalDate());
    } else if (type == Primitive.DATE && value instanceof LocalDate date) {
      return DateTimes.days(date);
    } else if (type == Primitive.TIMESTAMP && value instanceof Timestamp time) {
      return time.getTime() >= MODERN_MILLIS
          ? DateTimes.micros(time.toInstant())
          : DateTimes.micros(time.toLocalDateTime(), ZoneId.systemDefault());
    } else if (type == Primitive.TIMESTAMP && value instanceof Instant time) {
      return DateTimes.micros(time);
    } else if (type == Primitive.TIMESTAMP_NTZ && value instanceof LocalDateTime time) {
      return DateTimes.micros(time);
    }
    throw ValueMapping.wrongClass(value, type, path);
  }

  private Object read(Object value) {
    if (external == Date.class) {
      return Date.valueOf(LocalDate.ofEpochDay((Integer) value));
    } else if (external == Timestamp.class) {
      long micros = (Long) value;
      return micros >= MODERN_MILLIS * 1000
          ? Timestamp.from(DateTimes.instant(micros))
          : Timestamp.valueOf(DateTimes.local(micros, ZoneId.systemDefault()));
    } else if (external == LocalDate.class) {
      return LocalDate.ofEpochDay((Integer) value);
    } else if (external == Instant.class) {
      return DateTimes.instant((Long) value);
    } else if (external == LocalDateTime.class) {
      return DateTimes.local((Long) value, ZoneOffset.UTC);
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof BigDecimal number && external != BigDecimal.class) {
      if (external == BigInteger.class) {
        return number.toBigInteger();
      }
      return external == BigInt.class
          ? BigInt.apply(number.toBigInteger())
          : scala.math.BigDecimal.exact(number);
    }
    return external.isEnum() ? constant(value) : value;
  }

  private Object constant(Object name) {
    return Arrays.stream(external.getEnumConstants())
        .filter(constant -> ((Enum<?>) constant).name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException(external + " has no constant " + name + "."));
  }

  /** Null if the value is no decimal or whole number of any size. */
  static @Nullable BigDecimal decimal(Object value) {
    if (value instanceof BigDecimal number) {
      return number;
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    } else if (value instanceof scala.math.BigDecimal number) {
      return number.bigDecimal();
    }
    return value instanceof BigInt number ? new BigDecimal(number.bigInteger()) : null;
  }

  private static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }
}
