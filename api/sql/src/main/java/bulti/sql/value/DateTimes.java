package bulti.sql.value;

import bulti.sql.error.SqlException;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates as days and timestamps as microseconds, and the text that a cast reads and writes. */
public final class DateTimes {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private static final String TIME =
      "(?<hour>\\d\\d?)(?::(?<minute>\\d\\d?)(?::(?<second>\\d\\d?)"
          + "(?:\\.(?<fraction>\\d*+))?(?<zone>[^\\d].*)?)?)?";
  private static final Pattern DATE =
      Pattern.compile("([+-]?\\d{4,7})(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ T].*)?)?)?", Pattern.DOTALL);
  private static final Pattern TIMESTAMP =
      Pattern.compile("([+-]?\\d{4,6})(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ T]" + TIME + ")?)?)?");
  private static final Pattern TIME_ALONE = Pattern.compile("(?:T|(?=\\d\\d?:))" + TIME);
  private static final Pattern SHORT_HOUR = Pattern.compile("([+-])(\\d):");
  private static final Pattern SHORT_MINUTE = Pattern.compile("([+-]\\d\\d):(\\d)$");

  private DateTimes() {}

  public static long micros(Instant instant) {
    long seconds = instant.getEpochSecond();
    long fraction = instant.getNano() / 1000;
    // The earliest timestamp's whole seconds alone would overflow.
    return seconds < 0
        ? Math.addExact(
            Math.multiplyExact(seconds + 1, MICROS_PER_SECOND), fraction - MICROS_PER_SECOND)
        : Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), fraction);
  }

  /** The value of a timestamp without a zone. */
  public static long micros(LocalDateTime time) {
    return micros(time.toInstant(ZoneOffset.UTC));
  }

  public static long micros(LocalDateTime time, ZoneId zone) {
    return micros(time.atZone(zone).toInstant());
  }

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
  }

  public static LocalDateTime local(long micros, ZoneId zone) {
    return LocalDateTime.ofInstant(instant(micros), zone);
  }

  public static int days(LocalDate date) {
    return Math.toIntExact(date.toEpochDay());
  }

  public static long startOfDay(int days, ZoneId zone) {
    return micros(LocalDate.ofEpochDay(days).atStartOfDay(zone).toInstant());
  }

  /** The zone in which values of a timestamp type are read as local times. */
  public static ZoneId zoneOf(SqlType type, ZoneId session) {
    return type == Primitive.TIMESTAMP_NTZ ? ZoneOffset.UTC : session;
  }

  public static ZoneId zone(String name) {
    try {
      return zoneNamed(name);
    } catch (DateTimeException e) {
      throw new SqlException(
          SqlException.Kind.DATE_TIME,
          "INVALID_TIMEZONE",
          "'" + name + "' is no time zone. Name a region, as in Europe/Oslo, or an offset.");
    }
  }

  /** Null if the text is no date. Anything may follow a whole date after a space or a T. */
  public static @Nullable Integer parseDate(String text) {
    try {
      if (text.length() == 10 && startsWithPlainDate(text)) {
        return days(plainDate(text));
      }
      Matcher parts = DATE.matcher(Numerals.trim(text));
      return parts.matches() ? days(date(parts)) : null;
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  /** Null if the text is no timestamp. A time without a date is today's. */
  public static @Nullable Long parseTimestamp(String text, ZoneId zone) {
    try {
      if (isPlainTimestamp(text)) {
        return micros(plainTimestamp(text), zone);
      } else if (isMillisecondsInUtc(text)) {
        return micros(plainTimestamp(text)) + digits(text, 20, 23) * 1000L;
      }
      String trimmed = Numerals.trim(text);
      Matcher parts = TIMESTAMP.matcher(trimmed);
      if (parts.matches()) {
        return micros(date(parts).atTime(time(parts)), zoneIn(parts, zone));
      }
      parts = TIME_ALONE.matcher(trimmed);
      if (!parts.matches()) {
        return null;
      }
      ZoneId given = zoneIn(parts, zone);
      return micros(LocalDate.now(given).atTime(time(parts)), given);
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  /** A timestamp without a zone, or null. A zone in the text is dropped, if it is allowed. */
  public static @Nullable Long parseLocalTimestamp(String text, boolean allowZone) {
    try {
      Matcher parts = TIMESTAMP.matcher(Numerals.trim(text));
      if (!parts.matches() || (!allowZone && parts.group("zone") != null)) {
        return null;
      }
      ZoneId unused = zoneIn(parts, ZoneOffset.UTC);
      return micros(date(parts).atTime(time(parts)));
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  public static String formatDate(int days) {
    return LocalDate.ofEpochDay(days).toString();
  }

  /** Such as {@code 2024-02-29 13:05:00.25}. */
  public static String formatTimestamp(long micros, ZoneId zone) {
    LocalDateTime time = local(micros, zone);
    StringBuilder text = new StringBuilder(26).append(time.toLocalDate());
    text.append(time.getHour() < 10 ? " 0" : " ").append(time.getHour());
    text.append(time.getMinute() < 10 ? ":0" : ":").append(time.getMinute());
    text.append(time.getSecond() < 10 ? ":0" : ":").append(time.getSecond());
    int fraction = time.getNano() / 1000;
    if (fraction > 0) {
      text.append('.');
    }
    for (int unit = 100_000; fraction > 0; unit /= 10) {
      text.append(fraction / unit);
      fraction %= unit;
    }
    return text.toString();
  }

  private static ZoneId zoneNamed(String name) {
    String padded = name;
    if (name.indexOf(':') >= 0) {
      padded = SHORT_HOUR.matcher(name).replaceFirst("$10$2:");
      padded = SHORT_MINUTE.matcher(padded).replaceFirst("$1:0$2");
    }
    return ZoneId.of(padded, ZoneId.SHORT_IDS);
  }

  private static ZoneId zoneIn(Matcher parts, ZoneId otherwise) {
    String name = parts.group("zone");
    return name == null ? otherwise : zoneNamed(name.trim());
  }

  private static LocalDate date(Matcher parts) {
    return LocalDate.of(
        number(parts.group(1), 0), number(parts.group(2), 1), number(parts.group(3), 1));
  }

  private static LocalTime time(Matcher parts) {
    String fraction = Objects.requireNonNullElse(parts.group("fraction"), "") + "000000";
    return LocalTime.of(
        number(parts.group("hour"), 0),
        number(parts.group("minute"), 0),
        number(parts.group("second"), 0),
        digits(fraction, 0, 6) * 1000);
  }

  private static int number(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }

  // Nearly all dates in files have the shapes below, which are read without a pattern.
  private static boolean startsWithPlainDate(String text) {
    return hasShape(text, "0000-00-00", 0);
  }

  private static boolean isPlainTimestamp(String text) {
    return text.length() == 19 && startsWithPlainTimestamp(text);
  }

  /** As CSV and JSON are written. */
  private static boolean isMillisecondsInUtc(String text) {
    return text.length() == 24 && startsWithPlainTimestamp(text) && hasShape(text, ".000Z", 19);
  }

  private static boolean startsWithPlainTimestamp(String text) {
    return startsWithPlainDate(text)
        && (text.charAt(10) == ' ' || text.charAt(10) == 'T')
        && hasShape(text, "00:00:00", 11);
  }

  private static boolean hasShape(String text, String shape, int from) {
    for (int i = 0; i < shape.length(); i++) {
      char found = text.charAt(from + i);
      if (shape.charAt(i) == '0' ? found < '0' || found > '9' : found != shape.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static LocalDate plainDate(String text) {
    return LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
  }

  private static LocalDateTime plainTimestamp(String text) {
    return plainDate(text).atTime(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19));
  }

  private static int digits(String text, int from, int to) {
    int number = 0;
    for (int i = from; i < to; i++) {
      number = number * 10 + text.charAt(i) - '0';
    }
    return number;
  }
}
