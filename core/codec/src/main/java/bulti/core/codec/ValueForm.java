package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.DamagedDataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Date;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The JDK's small boxes, big numbers, dates, times and string builders. */
@SuppressWarnings({"JavaUtilDate", "UnnecessaryStringBuilder"})
final class ValueForm extends Form {
  /** The boxes come first. Those before {@link #STRING_BUILDER} are equal when their bytes are. */
  private enum Kind {
    FLOAT("java.lang.Float"),
    SHORT("java.lang.Short"),
    BYTE("java.lang.Byte"),
    CHARACTER("java.lang.Character"),
    INSTANT("java.time.Instant"),
    DURATION("java.time.Duration"),
    LOCAL_DATE("java.time.LocalDate"),
    LOCAL_TIME("java.time.LocalTime"),
    LOCAL_DATE_TIME("java.time.LocalDateTime"),
    OFFSET_DATE_TIME("java.time.OffsetDateTime"),
    YEAR_MONTH("java.time.YearMonth"),
    ZONED_DATE_TIME("java.time.ZonedDateTime"),
    STRING_BUILDER("java.lang.StringBuilder"),
    BIG_INTEGER("java.math.BigInteger"),
    BIG_DECIMAL("java.math.BigDecimal"),
    DATE("java.util.Date"),
    SQL_DATE("java.sql.Date"),
    TIMESTAMP("java.sql.Timestamp");

    final String className;

    Kind(String className) {
      this.className = className;
    }
  }

  private final Kind kind;

  private ValueForm(Class<?> type, Kind kind) {
    super(type, kind.compareTo(Kind.CHARACTER) <= 0 ? Identity.NONE : Identity.AFTER_PARTS, true);
    this.kind = kind;
  }

  static @Nullable Form find(Class<?> type) {
    for (Kind kind : Kind.values()) {
      if (kind.className.equals(type.getName())) {
        return new ValueForm(type, kind);
      }
    }
    return null;
  }

  @Override
  boolean isCanonical() {
    return kind.compareTo(Kind.STRING_BUILDER) < 0;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    switch (kind) {
      case FLOAT -> out.writeInt(Float.floatToIntBits((Float) value));
      case SHORT, BYTE -> writeWhole(((Number) value).longValue(), out);
      case CHARACTER -> out.writeCount((Character) value);
      case INSTANT -> {
        Instant instant = (Instant) value;
        writeTime(instant.getEpochSecond(), instant.getNano(), out);
      }
      case DURATION -> {
        Duration duration = (Duration) value;
        writeTime(duration.toSeconds(), duration.toNanosPart(), out);
      }
      case YEAR_MONTH -> writeWhole(((YearMonth) value).getLong(ChronoField.PROLEPTIC_MONTH), out);
      case ZONED_DATE_TIME -> {
        ZonedDateTime time = (ZonedDateTime) value;
        writeTime(time.toEpochSecond(), time.getNano(), out);
        Scalars.writeString(time.getZone().getId(), out);
      }
      case STRING_BUILDER -> Scalars.writeString(value.toString(), out);
      case LOCAL_DATE -> writeWhole(((LocalDate) value).toEpochDay(), out);
      case LOCAL_TIME -> writeWhole(((LocalTime) value).toNanoOfDay(), out);
      case LOCAL_DATE_TIME -> writeDateTime((LocalDateTime) value, out);
      case OFFSET_DATE_TIME -> {
        writeDateTime(((OffsetDateTime) value).toLocalDateTime(), out);
        writeWhole(((OffsetDateTime) value).getOffset().getTotalSeconds(), out);
      }
      case BIG_INTEGER -> writeBig((BigInteger) value, out);
      case BIG_DECIMAL -> {
        writeWhole(((BigDecimal) value).scale(), out);
        writeBig(((BigDecimal) value).unscaledValue(), out);
      }
      case DATE, SQL_DATE -> writeWhole(((Date) value).getTime(), out);
      case TIMESTAMP ->
          writeTime(((Timestamp) value).getTime(), ((Timestamp) value).getNanos(), out);
    }
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    return switch (kind) {
      case FLOAT -> Float.valueOf(Float.intBitsToFloat(in.readInt()));
      case SHORT -> Short.valueOf((short) readWhole(in));
      case BYTE -> Byte.valueOf((byte) readWhole(in));
      case CHARACTER -> Character.valueOf((char) in.readCount());
      case INSTANT -> Instant.ofEpochSecond(readWhole(in), in.readCount());
      case DURATION -> Duration.ofSeconds(readWhole(in), in.readCount());
      case YEAR_MONTH -> YearMonth.of(0, 1).plusMonths(readWhole(in));
      case ZONED_DATE_TIME ->
          Instant.ofEpochSecond(readWhole(in), in.readCount()).atZone(ZoneId.of(readText(in)));
      case STRING_BUILDER -> new StringBuilder(readText(in));
      case LOCAL_DATE -> LocalDate.ofEpochDay(readWhole(in));
      case LOCAL_TIME -> LocalTime.ofNanoOfDay(readWhole(in));
      case LOCAL_DATE_TIME -> readDateTime(in);
      case OFFSET_DATE_TIME ->
          readDateTime(in).atOffset(ZoneOffset.ofTotalSeconds((int) readWhole(in)));
      case BIG_INTEGER -> readBig(in.readByte(), in);
      case BIG_DECIMAL -> readDecimal(in);
      case DATE -> new Date(readWhole(in));
      case SQL_DATE -> new java.sql.Date(readWhole(in));
      case TIMESTAMP -> {
        Timestamp time = new Timestamp(readWhole(in));
        time.setNanos(in.readCount());
        yield time;
      }
    };
  }

  private static void writeWhole(long value, ByteOutput out) {
    Scalars.writeLong(value, out);
  }

  private static long readWhole(ByteInput in) {
    int tag = in.readByte();
    if (!Scalars.isLongTag(tag)) {
      throw new DamagedDataException("No whole number has the tag " + tag + ".");
    }
    return Scalars.readLong(tag, in);
  }

  private static String readText(ByteInput in) {
    return (String) Objects.requireNonNull(Scalars.read(in.readByte(), in));
  }

  private static void writeTime(long whole, int nanoseconds, ByteOutput out) {
    writeWhole(whole, out);
    out.writeCount(nanoseconds);
  }

  private static void writeDateTime(LocalDateTime time, ByteOutput out) {
    writeWhole(time.toLocalDate().toEpochDay(), out);
    writeWhole(time.toLocalTime().toNanoOfDay(), out);
  }

  private static LocalDateTime readDateTime(ByteInput in) {
    return LocalDate.ofEpochDay(readWhole(in)).atTime(LocalTime.ofNanoOfDay(readWhole(in)));
  }

  private static void writeBig(BigInteger number, ByteOutput out) {
    if (number.bitLength() < Long.SIZE) {
      writeWhole(number.longValue(), out);
    } else {
      byte[] bytes = number.toByteArray();
      out.writeByte(Scalars.NULL);
      out.writeCount(bytes.length);
      out.write(bytes, 0, bytes.length);
    }
  }

  private static BigInteger readBig(int tag, ByteInput in) {
    if (Scalars.isLongTag(tag)) {
      return BigInteger.valueOf(Scalars.readLong(tag, in));
    }
    int count = in.readCount();
    return new BigInteger(in.array(), in.take(count), count);
  }

  private static BigDecimal readDecimal(ByteInput in) {
    int scale = (int) readWhole(in);
    int tag = in.readByte();
    return Scalars.isLongTag(tag)
        ? BigDecimal.valueOf(Scalars.readLong(tag, in), scale)
        : new BigDecimal(readBig(tag, in), scale);
  }
}
