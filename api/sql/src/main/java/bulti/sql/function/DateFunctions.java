package bulti.sql.function;

import static bulti.sql.type.Primitive.BOOLEAN;
import static bulti.sql.type.Primitive.DATE;
import static bulti.sql.type.Primitive.DOUBLE;
import static bulti.sql.type.Primitive.INTEGER;
import static bulti.sql.type.Primitive.LONG;
import static bulti.sql.type.Primitive.STRING;
import static bulti.sql.type.Primitive.TIMESTAMP;
import static bulti.sql.type.Primitive.TIMESTAMP_NTZ;

import bulti.sql.error.SqlException;
import bulti.sql.term.Term;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import bulti.sql.value.DateTimes;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of dates and timestamps, and calculations with them. */
final class DateFunctions {
  private static final double SECONDS_PER_MONTH = 31 * 86_400;

  private DateFunctions() {}

  static @Nullable Term define(Invocation call) {
    ZoneId zone = call.options().zone();
    return switch (call.name()) {
      case "year" -> ofDate(call, LocalDate::getYear);
      case "quarter" -> ofDate(call, date -> date.get(IsoFields.QUARTER_OF_YEAR));
      case "month" -> ofDate(call, LocalDate::getMonthValue);
      case "day", "dayofmonth" -> ofDate(call, LocalDate::getDayOfMonth);
      case "dayofyear" -> ofDate(call, LocalDate::getDayOfYear);
      case "dayofweek" -> ofDate(call, date -> date.getDayOfWeek().plus(1).getValue());
      case "weekday" -> ofDate(call, date -> date.getDayOfWeek().getValue() - 1);
      case "weekofyear" -> ofDate(call, date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case "extract", "date_part" -> extracted(call.arity(2));
      case "hour" -> ofTime(call, LocalDateTime::getHour);
      case "minute" -> ofTime(call, LocalDateTime::getMinute);
      case "second" -> ofTime(call, LocalDateTime::getSecond);
      case "current_timestamp", "now" -> new Term.Now().written(call.arity(0).text());
      case "current_date" ->
          Coercion.to(DATE, new Term.Now(), call.options()).written(call.arity(0).text());
      case "date_add", "dateadd" -> daysLater(call.shownAs("date_add"), 1);
      case "date_sub" -> daysLater(call, -1);
      case "datediff", "date_diff" ->
          call.takes(DATE, DATE).gives(INTEGER, (Integer end, Integer start) -> end - start);
      case "add_months" ->
          call.takes(DATE, INTEGER)
              .gives(
                  DATE,
                  (Integer days, Integer months) ->
                      DateTimes.days(LocalDate.ofEpochDay(days).plusMonths(months)));
      case "last_day" ->
          call.takes(DATE)
              .gives(
                  DATE,
                  (Integer days) ->
                      DateTimes.days(
                          LocalDate.ofEpochDay(days).with(TemporalAdjusters.lastDayOfMonth())));
      case "months_between" ->
          call.orDefault(2, true, BOOLEAN)
              .takes(TIMESTAMP, TIMESTAMP, BOOLEAN)
              .gives(
                  DOUBLE,
                  (Long end, Long start, Boolean round) -> monthsBetween(end, start, round, zone));
      case "trunc" -> call.takes(DATE, STRING).nullable().gives(DATE, DateFunctions::truncatedDate);
      case "date_trunc" ->
          call.takes(STRING, TIMESTAMP)
              .nullable()
              .gives(TIMESTAMP, (String unit, Long micros) -> truncated(micros, unit, zone));
      case "make_date" -> call.takes(INTEGER, INTEGER, INTEGER).gives(DATE, DateFunctions::date);
      case "timestamp_seconds" -> fromSeconds(call.arity(1));
      case "timestamp_millis" ->
          call.takes(LONG).gives(TIMESTAMP, (Long millis) -> Math.multiplyExact(millis, 1000));
      case "from_utc_timestamp" ->
          call.takes(TIMESTAMP, STRING)
              .gives(
                  TIMESTAMP,
                  (Long micros, String name) ->
                      DateTimes.micros(DateTimes.local(micros, DateTimes.zone(name))));
      case "to_utc_timestamp" ->
          call.takes(TIMESTAMP, STRING)
              .gives(
                  TIMESTAMP,
                  (Long micros, String name) ->
                      DateTimes.micros(
                          DateTimes.local(micros, ZoneOffset.UTC), DateTimes.zone(name)));
      default -> DateTextFunctions.define(call);
    };
  }

  private static Term extracted(Invocation call) {
    String field = String.valueOf(call.constant(0));
    String function =
        switch (field.toUpperCase(Locale.ROOT)) {
          case "YEAR", "QUARTER", "MONTH", "DAY", "DAYOFWEEK", "HOUR", "MINUTE" -> field;
          case "WEEK" -> "weekofyear";
          case "DOW" -> "dayofweek";
          case "DOY" -> "dayofyear";
          default -> throw SqlException.unsupported("Extracting the field " + field);
        };
    if (call.name().equals("extract")) {
      call.written("extract(%s FROM %s)");
    }
    return BuiltIns.call(function, call.options(), call.argument(1)).written(call.text());
  }

  private static Term ofDate(Invocation call, Kernels.OfOne<LocalDate> field) {
    return call.takes(DATE)
        .gives(INTEGER, (Integer days) -> field.apply(LocalDate.ofEpochDay(days)));
  }

  private static Term ofTime(Invocation call, Kernels.OfOne<LocalDateTime> field) {
    SqlType type = call.arity(1).type(0) == TIMESTAMP_NTZ ? TIMESTAMP_NTZ : TIMESTAMP;
    ZoneId zone = DateTimes.zoneOf(type, call.options().zone());
    return call.takes(type)
        .gives(INTEGER, (Long micros) -> field.apply(DateTimes.local(micros, zone)));
  }

  private static Term daysLater(Invocation call, int sign) {
    SqlType amount = call.arity(2).type(1);
    if (amount.isNumeric() && (!amount.isIntegral() || amount == LONG)) {
      throw call.unexpected(1, "INT");
    }
    return call.takes(DATE, INTEGER)
        .gives(DATE, (Integer days, Integer more) -> days + sign * more);
  }

  private static double monthsBetween(long end, long start, boolean round, ZoneId zone) {
    LocalDate last = DateTimes.local(end, zone).toLocalDate();
    LocalDate first = DateTimes.local(start, zone).toLocalDate();
    double months =
        (double) ChronoUnit.MONTHS.between(first.withDayOfMonth(1), last.withDayOfMonth(1));
    int days = last.getDayOfMonth() - first.getDayOfMonth();
    if (days == 0
        || (last.getDayOfMonth() == last.lengthOfMonth()
            && first.getDayOfMonth() == first.lengthOfMonth())) {
      return months;
    }
    long seconds = days * 86_400L + secondOfDay(end, last, zone) - secondOfDay(start, first, zone);
    double exact = months + seconds / SECONDS_PER_MONTH;
    return round ? Math.round(exact * 1e8) / 1e8 : exact;
  }

  private static long secondOfDay(long micros, LocalDate date, ZoneId zone) {
    return (micros - DateTimes.startOfDay(DateTimes.days(date), zone))
        / DateTimes.MICROS_PER_SECOND;
  }

  private static @Nullable Integer truncatedDate(int days, String unit) {
    LocalDate date = LocalDate.ofEpochDay(days);
    return switch (unit.toUpperCase(Locale.ROOT)) {
      case "YEAR", "YYYY", "YY" -> DateTimes.days(date.withDayOfYear(1));
      case "QUARTER" -> DateTimes.days(date.with(IsoFields.DAY_OF_QUARTER, 1));
      case "MONTH", "MON", "MM" -> DateTimes.days(date.withDayOfMonth(1));
      case "WEEK" -> DateTimes.days(date.with(DayOfWeek.MONDAY));
      default -> null;
    };
  }

  private static @Nullable Long truncated(long micros, String unit, ZoneId zone) {
    ZonedDateTime time = DateTimes.instant(micros).atZone(zone);
    ChronoUnit within =
        switch (unit.toUpperCase(Locale.ROOT)) {
          case "DAY", "DD" -> ChronoUnit.DAYS;
          case "HOUR" -> ChronoUnit.HOURS;
          case "MINUTE" -> ChronoUnit.MINUTES;
          case "SECOND" -> ChronoUnit.SECONDS;
          case "MILLISECOND" -> ChronoUnit.MILLIS;
          case "MICROSECOND" -> ChronoUnit.MICROS;
          default -> null;
        };
    if (within != null) {
      return DateTimes.micros(time.truncatedTo(within).toInstant());
    }
    Integer days = truncatedDate(DateTimes.days(time.toLocalDate()), unit);
    return days == null ? null : DateTimes.startOfDay(days, zone);
  }

  private static int date(int year, int month, int day) {
    try {
      return DateTimes.days(LocalDate.of(year, month, day));
    } catch (DateTimeException e) {
      throw new SqlException(
          SqlException.Kind.DATE_TIME,
          "DATETIME_FIELD_OUT_OF_BOUNDS",
          "There is no date %d-%d-%d.".formatted(year, month, day));
    }
  }

  private static Term fromSeconds(Invocation call) {
    if (call.number(0).isIntegral()) {
      return call.gives(
          TIMESTAMP,
          (Number seconds) -> Math.multiplyExact(seconds.longValue(), DateTimes.MICROS_PER_SECOND));
    } else if (call.type(0) instanceof SqlDecimal) {
      return call.gives(
          TIMESTAMP, (BigDecimal seconds) -> seconds.movePointRight(6).longValueExact());
    }
    return call.takes(DOUBLE)
        .nullable()
        .gives(
            TIMESTAMP,
            (Double seconds) -> Double.isFinite(seconds) ? (long) (seconds * 1e6) : null);
  }
}
