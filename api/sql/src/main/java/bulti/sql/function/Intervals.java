package bulti.sql.function;

import bulti.sql.error.SqlException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Term;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlType;
import bulti.sql.value.DateTimes;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Adds an interval literal to a date or a timestamp. No column holds an interval. */
public final class Intervals {
  private Intervals() {}

  /**
   * Moves a time by an amount of years, months, weeks, days, hours, minutes or seconds.
   *
   * @param sign -1 to move it back
   */
  public static Term shifted(Term time, int sign, long amount, String unit, SqlOptions options) {
    if (unit.equals("WEEK")) {
      return shifted(time, sign, Math.multiplyExact(amount, 7), "DAY", options);
    }
    ChronoUnit step = ChronoUnit.valueOf(unit + "S");
    String literal =
        "INTERVAL '" + (step.isDateBased() ? "%d" : "%02d").formatted(amount) + "' " + unit;
    long moved = sign * amount;
    Invocation call = new Invocation("interval " + moved + unit, List.of(time), options);
    call.written("%s " + (sign < 0 ? "- " : "+ ") + literal);
    if (time.type() == Primitive.DATE && step.isDateBased()) {
      if (step == ChronoUnit.DAYS) {
        call.written(
            "date_add(%s, "
                + (sign < 0 ? "(- %s)" : "%s").formatted("extractansiintervaldays(" + literal + ")")
                + ")");
      }
      return call.gives(
          Primitive.DATE,
          (Integer days) -> DateTimes.days(LocalDate.ofEpochDay(days).plus(moved, step)));
    } else if (!time.type().isDateTime()) {
      throw SqlException.unsupported("An INTERVAL beside a value of " + time.type().sql());
    }
    SqlType type = time.type() == Primitive.DATE ? Primitive.TIMESTAMP : time.type();
    ZoneId zone = DateTimes.zoneOf(type, options.zone());
    // Whole days go by the calendar, also where they are written as hours.
    long perDay =
        step.isDateBased() ? 0 : ChronoUnit.DAYS.getDuration().dividedBy(step.getDuration());
    long days = perDay == 0 ? 0 : moved / perDay;
    long rest = moved - days * perDay;
    return call.takes(type)
        .gives(
            type,
            (Long micros) ->
                DateTimes.micros(
                    DateTimes.instant(micros)
                        .atZone(zone)
                        .plusDays(days)
                        .plus(rest, step)
                        .toInstant()));
  }
}
