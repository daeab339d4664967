package bulti.sql.files.format;

import bulti.sql.error.SqlException;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import bulti.sql.value.DateTimePattern;
import bulti.sql.value.DateTimes;
import bulti.sql.value.Decimals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Dates, timestamps and decimals as CSV and JSON spell them under a set of options. */
public final class TextValues implements Serializable {
  private static final long serialVersionUID = 1;

  /** No number that fits a column is longer, and parsing takes the square of the length. */
  private static final int LONGEST_DECIMAL = 1000;

  private static final Map<SqlType, String> OPTIONS =
      Map.of(
          Primitive.DATE, "dateFormat",
          Primitive.TIMESTAMP, "timestampFormat",
          Primitive.TIMESTAMP_NTZ, "timestampNTZFormat");
  private static final Map<SqlType, String> WRITTEN =
      Map.of(
          Primitive.DATE, "yyyy-MM-dd",
          Primitive.TIMESTAMP, "yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX",
          Primitive.TIMESTAMP_NTZ, "yyyy-MM-dd'T'HH:mm:ss.SSS");

  private final ZoneId zone;
  private final Locale locale;
  private final @Nullable DateTimePattern timestamp;
  private final @Nullable DateTimePattern localTimestamp;
  private @Nullable DateTimePattern date;

  /** What is wrong with the pattern of dates. As in Spark, it matters only once one is read. */
  private @Nullable SqlException dateFault;

  /** For reading. Without a pattern, a value may have any form that a cast takes. */
  public TextValues(FormatOptions options) {
    this.zone = options.zone();
    this.locale = options.locale();
    try {
      this.date = parsing(options, Primitive.DATE);
    } catch (SqlException e) {
      this.dateFault = e;
    }
    this.timestamp = parsing(options, Primitive.TIMESTAMP);
    this.localTimestamp = parsing(options, Primitive.TIMESTAMP_NTZ);
  }

  /** Makes the text of a value of a date or timestamp type. */
  public static Conversion writing(FormatOptions options, SqlType type) {
    String written = Objects.requireNonNull(WRITTEN.get(type));
    DateTimePattern pattern =
        DateTimePattern.forFormatting(
            options.text(Objects.requireNonNull(OPTIONS.get(type)), written), options.locale());
    ZoneId zone = DateTimes.zoneOf(type, options.zone());
    return type == Primitive.DATE
        ? value -> pattern.formatDate((Integer) value)
        : value -> pattern.formatTimestamp((Long) value, zone);
  }

  /** Null if the text is no number, or too large. Digits may be grouped. */
  public @Nullable BigDecimal decimal(String text, SqlDecimal type) {
    BigDecimal number = decimal(text);
    return number == null ? null : Decimals.fit(number, type);
  }

  public @Nullable BigDecimal decimal(String text) {
    if (text.length() > LONGEST_DECIMAL) {
      return null;
    } else if (locale.equals(Locale.US)) {
      try {
        return new BigDecimal(text.replace(",", ""));
      } catch (NumberFormatException e) {
        return null;
      }
    }
    DecimalFormat format = new DecimalFormat("", DecimalFormatSymbols.getInstance(locale));
    format.setParseBigDecimal(true);
    ParsePosition end = new ParsePosition(0);
    return format.parse(text, end) instanceof BigDecimal number && end.getIndex() == text.length()
        ? number
        : null;
  }

  /** Whether numbers have the point and the groups of another language than English. */
  public boolean isLocalized() {
    return !locale.equals(Locale.US);
  }

  /** A value of a date or timestamp type, or null if the text is none. */
  public @Nullable Object dateTime(String text, SqlType type) {
    try {
      if (type == Primitive.DATE) {
        if (dateFault != null) {
          throw dateFault;
        }
        return date == null ? DateTimes.parseDate(text) : Integer.valueOf(date.parseDate(text));
      } else if (type == Primitive.TIMESTAMP) {
        return timestamp == null
            ? DateTimes.parseTimestamp(text, zone)
            : Long.valueOf(timestamp.parseTimestamp(text, zone));
      }
      return localTimestamp == null
          ? DateTimes.parseLocalTimestamp(text, false)
          : Long.valueOf(localTimestamp.parseLocalTimestamp(text));
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  /** Whether the text is a date and nothing else, where reading would drop a time after it. */
  public boolean isWholeDate(String text) {
    boolean plain = text.length() == 10 && text.charAt(4) == '-' && text.charAt(7) == '-';
    return dateFault == null && (plain || date != null) && dateTime(text, Primitive.DATE) != null;
  }

  private static @Nullable DateTimePattern parsing(FormatOptions options, SqlType type) {
    String pattern = options.find(Objects.requireNonNull(OPTIONS.get(type)));
    return pattern == null ? null : DateTimePattern.forParsing(pattern, options.locale());
  }
}
