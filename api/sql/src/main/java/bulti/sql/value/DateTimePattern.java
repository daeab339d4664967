package bulti.sql.value;

import bulti.sql.error.SqlException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of Spark's datetime patterns, such as {@code dd/MM/yyyy HH:mm}. Safe for any thread. */
public final class DateTimePattern implements Serializable {
  private static final long serialVersionUID = 1;

  private static final String WEEK_BASED = "YWwuec";
  private static final String UNKNOWN = "ABnNp";
  private static final String ONLY_FORMATTED = "EFqQ";
  private static final String NO_NARROW_FORM = "GMLEQq";

  private final String pattern;
  private final Locale locale;
  private final boolean parsing;
  private final transient DateTimeFormatter formatter;

  private DateTimePattern(String pattern, Locale locale, boolean parsing) {
    this.pattern = pattern;
    this.locale = locale;
    this.parsing = parsing;
    try {
      formatter = build();
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw invalid("INVALID_DATETIME_PATTERN.WITH_SUGGESTION", String.valueOf(e.getMessage()));
    }
  }

  public static DateTimePattern forParsing(String pattern, Locale locale) {
    return new DateTimePattern(pattern, locale, true);
  }

  public static DateTimePattern forFormatting(String pattern, Locale locale) {
    return new DateTimePattern(pattern, locale, false);
  }

  /** Each way of parsing throws {@link DateTimeException} for text that does not match. */
  public int parseDate(String text) {
    return DateTimes.days(date(formatter.parse(text)));
  }

  /** The zone is for text that names none. */
  public long parseTimestamp(String text, ZoneId zone) {
    TemporalAccessor parsed = formatter.parse(text);
    ZoneId named = parsed.query(TemporalQueries.zone());
    return DateTimes.micros(date(parsed).atTime(time(parsed)), named == null ? zone : named);
  }

  public long parseLocalTimestamp(String text) {
    TemporalAccessor parsed = formatter.parse(text);
    if (parsed.query(TemporalQueries.zone()) != null) {
      throw new DateTimeException("'" + text + "' names a zone, which TIMESTAMP_NTZ cannot hold");
    }
    return DateTimes.micros(date(parsed).atTime(time(parsed)));
  }

  public String formatDate(int days) {
    return formatter.format(LocalDate.ofEpochDay(days));
  }

  public String formatTimestamp(long micros, ZoneId zone) {
    return formatter.format(DateTimes.instant(micros).atZone(zone));
  }

  private DateTimeFormatter build() {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    boolean hasEra = pattern.replaceAll("'[^']*'", "").contains("G");
    StringBuilder pending = new StringBuilder();
    Matcher runs = Pattern.compile("'[^']*'|([a-zA-Z])\\1*|.", Pattern.DOTALL).matcher(pattern);
    while (runs.find()) {
      String run = runs.group();
      check(run);
      if (run.charAt(0) == 'S' && parsing) {
        // A fraction may have fewer digits than the pattern has letters.
        builder.appendPattern(pending.toString());
        pending.setLength(0);
        builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, run.length(), false);
      } else {
        // A year of an era means nothing without the era.
        pending.append(run.charAt(0) == 'y' && !hasEra ? "u".repeat(run.length()) : run);
      }
    }
    return builder
        .appendPattern(pending.toString())
        .toFormatter(locale)
        .withChronology(IsoChronology.INSTANCE)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private void check(String run) {
    char letter = run.charAt(0);
    if (WEEK_BASED.indexOf(letter) >= 0) {
      throw invalid(
          "INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_WEEK_BASED_PATTERN",
          letter + " counts by weeks; a calendar year is y");
    } else if (UNKNOWN.indexOf(letter) >= 0 || (parsing && ONLY_FORMATTED.indexOf(letter) >= 0)) {
      throw invalid(
          "INVALID_DATETIME_PATTERN.ILLEGAL_CHARACTER", "the letter " + letter + " is not allowed");
    } else if ((NO_NARROW_FORM.indexOf(letter) >= 0 && run.length() > 4)
        || (letter == 'y' && run.length() > 6)) {
      throw invalid("INVALID_DATETIME_PATTERN.LENGTH", run + " has too many letters");
    }
  }

  private SqlException invalid(String condition, String reason) {
    return new SqlException(
        SqlException.Kind.ILLEGAL_ARGUMENT,
        condition,
        "'" + pattern + "' is no datetime pattern: " + reason + ".");
  }

  private static LocalDate date(TemporalAccessor parsed) {
    LocalDate whole = parsed.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    int year = field(parsed, ChronoField.YEAR, 1970);
    if (parsed.isSupported(ChronoField.DAY_OF_YEAR)) {
      LocalDate date = LocalDate.ofYearDay(year, parsed.get(ChronoField.DAY_OF_YEAR));
      for (ChronoField other : List.of(ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH)) {
        if (field(parsed, other, date.get(other)) != date.get(other)) {
          throw new DateTimeException("The day of the year contradicts the " + other);
        }
      }
      return date;
    }
    return LocalDate.of(
        year,
        field(parsed, ChronoField.MONTH_OF_YEAR, 1),
        field(parsed, ChronoField.DAY_OF_MONTH, 1));
  }

  private static LocalTime time(TemporalAccessor parsed) {
    LocalTime whole = parsed.query(TemporalQueries.localTime());
    if (whole != null) {
      return whole;
    }
    int ofHalfDay =
        field(parsed, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(parsed, ChronoField.AMPM_OF_DAY, 0);
    return LocalTime.of(
        field(parsed, ChronoField.HOUR_OF_DAY, ofHalfDay),
        field(parsed, ChronoField.MINUTE_OF_HOUR, 0),
        field(parsed, ChronoField.SECOND_OF_MINUTE, 0),
        field(parsed, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int field(TemporalAccessor parsed, ChronoField field, int otherwise) {
    return parsed.isSupported(field) ? parsed.get(field) : otherwise;
  }

  private Object readResolve() {
    return new DateTimePattern(pattern, locale, parsing);
  }
}
