package bulti.sql.files.parquet;

import bulti.core.bytes.Raw;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import bulti.sql.value.Casts;
import bulti.sql.value.Conversion;
import bulti.sql.value.DateTimes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Makes a column's values of what Parquet stores: boxed numbers and booleans, and byte arrays. A
 * type may be wider than the file's, but no value is ever cut to fit.
 */
final class StoredValues {
  /** The Julian day on which 1970 began. An INT96 is the nanoseconds of a day, and such a day. */
  static final int JULIAN_EPOCH = 2_440_588;

  static final int INT96_BYTES = 12;

  /** The stored value is the column's. Strings are stored bytes that are decoded at once. */
  static final Conversion AS_STORED = value -> value;

  private StoredValues() {}

  /** Null if the column cannot be read as this type. */
  static @Nullable Conversion as(SqlType wanted, PrimitiveType stored, Calendars calendars) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    PrimitiveTypeName physical = stored.getPrimitiveTypeName();
    if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      return decimal(wanted, decimal.getPrecision(), decimal.getScale());
    }
    boolean unsigned =
        logical instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole
            && !whole.isSigned();
    return switch (physical) {
      case BOOLEAN -> wanted == Primitive.BOOLEAN ? AS_STORED : null;
      case INT32 -> ofInt(wanted, logical, calendars);
      case INT64 -> unsigned ? unsignedLong(wanted) : ofLong(wanted, logical, calendars);
      case INT96 -> int96(wanted, calendars);
      case FLOAT ->
          wanted == Primitive.DOUBLE
              ? value -> ((Float) value).doubleValue()
              : wanted == Primitive.FLOAT ? AS_STORED : null;
      case DOUBLE -> wanted == Primitive.DOUBLE ? AS_STORED : null;
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          wanted == Primitive.STRING || wanted == Primitive.BINARY ? AS_STORED : null;
    };
  }

  private static @Nullable Conversion ofInt(
      SqlType wanted, @Nullable LogicalTypeAnnotation logical, Calendars calendars) {
    if (LogicalTypeAnnotation.intType(32, false).equals(logical)) {
      return wanted == Primitive.LONG ? value -> Integer.toUnsignedLong((Integer) value) : null;
    } else if (wanted == Primitive.DATE) {
      return calendars.dates() == Calendars.Mode.CORRECTED
          ? AS_STORED
          : value -> calendars.days((Integer) value);
    } else if (wanted == Primitive.TIMESTAMP_NTZ
        && LogicalTypeAnnotation.dateType().equals(logical)) {
      return value -> Math.multiplyExact(DateTimes.MICROS_PER_DAY, calendars.days((Integer) value));
    } else if (wanted == Primitive.INTEGER) {
      return AS_STORED;
    } else if (wanted.isIntegral() || wanted == Primitive.DOUBLE) {
      return Casts.of(Primitive.INTEGER, wanted, ZoneOffset.UTC);
    }
    return decimal(wanted, 10, 0);
  }

  private static @Nullable Conversion ofLong(
      SqlType wanted, @Nullable LogicalTypeAnnotation logical, Calendars calendars) {
    if (wanted == Primitive.LONG) {
      return AS_STORED;
    } else if (!(logical
        instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp)) {
      return decimal(wanted, 19, 0);
    } else if (!isTimestamp(wanted)
        || timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS) {
      return null;
    } else {
      long unit = timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS ? 1000 : 1;
      Calendars.Mode mode =
          wanted == Primitive.TIMESTAMP ? calendars.dates() : Calendars.Mode.CORRECTED;
      return value -> calendars.micros(Math.multiplyExact((Long) value, unit), mode);
    }
  }

  private static @Nullable Conversion unsignedLong(SqlType wanted) {
    return wanted instanceof SqlDecimal decimal && decimal.wholeDigits() >= 20
        ? value -> new BigDecimal(Long.toUnsignedString((Long) value)).setScale(decimal.scale())
        : null;
  }

  private static @Nullable Conversion int96(SqlType wanted, Calendars calendars) {
    if (!isTimestamp(wanted)) {
      return null;
    }
    return value -> {
      byte[] bytes = (byte[]) value;
      long days = (long) Raw.getInt(bytes, Long.BYTES) - JULIAN_EPOCH;
      long micros = days * DateTimes.MICROS_PER_DAY + Raw.getLong(bytes, 0) / 1000;
      return calendars.micros(micros, calendars.int96());
    };
  }

  private static @Nullable Conversion decimal(SqlType wanted, int precision, int scale) {
    if (!(wanted instanceof SqlDecimal decimal)
        || decimal.scale() < scale
        || decimal.wholeDigits() < precision - scale) {
      return null;
    }
    return value -> {
      BigDecimal number =
          value instanceof byte[] bytes
              ? new BigDecimal(new BigInteger(bytes), scale)
              : BigDecimal.valueOf(((Number) value).longValue(), scale);
      return number.setScale(decimal.scale());
    };
  }

  private static boolean isTimestamp(SqlType type) {
    return type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ;
  }
}
