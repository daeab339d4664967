package bulti.sql.files.parquet;

import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.value.DateTimes;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.TimeZone;

/**
 * Spark before 3.0 wrote days before 1582, and times before 1900, in Java's hybrid of the Julian
 * and Gregorian calendars. This reads them as the dates that were meant.
 */
record Calendars(Mode dates, Mode int96, ZoneId zone) implements Serializable {
  /** The footer's key for the release of Spark whose calendar the file follows. */
  static final String SPARK_VERSION = "org.apache.spark.version";

  private static final int FIRST_GREGORIAN_DAY = -141_427;
  private static final long MICROS_AT_1900 = -2_208_988_800L * DateTimes.MICROS_PER_SECOND;

  /** What to do with a value on which the calendars disagree. */
  enum Mode {
    CORRECTED,
    LEGACY,
    EXCEPTION
  }

  static Calendars forReading(FormatOptions options) {
    Settings settings = options.settings();
    return new Calendars(
        options.choice(
            "datetimeRebaseMode", settings.get(FileSettings.PARQUET_READ_CALENDAR), Mode.class),
        options.choice(
            "int96RebaseMode", settings.get(FileSettings.PARQUET_READ_INT96_CALENDAR), Mode.class),
        options.session().zone());
  }

  /** Only the Gregorian calendar is written, so any other mode refuses what it would change. */
  static Calendars forWriting(Settings settings) {
    return new Calendars(
        writing(settings, FileSettings.PARQUET_WRITE_CALENDAR),
        writing(settings, FileSettings.PARQUET_WRITE_INT96_CALENDAR),
        ZoneOffset.UTC);
  }

  /** What a footer says overrules the options. */
  Calendars of(Map<String, String> footer) {
    String version = footer.get(SPARK_VERSION);
    if (version == null) {
      return this;
    }
    boolean oldDates =
        version.compareTo("3.0.0") < 0 || footer.containsKey("org.apache.spark.legacyDateTime");
    boolean oldInt96 =
        version.compareTo("3.1.0") < 0 || footer.containsKey("org.apache.spark.legacyINT96");
    String written = footer.get("org.apache.spark.timeZone");
    return new Calendars(
        oldDates ? Mode.LEGACY : Mode.CORRECTED,
        oldInt96 ? Mode.LEGACY : Mode.CORRECTED,
        written == null ? zone : DateTimes.zone(written));
  }

  int days(int stored) {
    if (stored >= FIRST_GREGORIAN_DAY || !rebases(dates)) {
      return stored;
    }
    return DateTimes.days(hybrid(stored * DateTimes.MICROS_PER_DAY, ZoneOffset.UTC).toLocalDate());
  }

  long micros(long stored, Mode mode) {
    return stored >= MICROS_AT_1900 || !rebases(mode)
        ? stored
        : DateTimes.micros(hybrid(stored, zone), zone);
  }

  private static Mode writing(Settings settings, Setting<String> setting) {
    Mode mode = FormatOptions.constant(setting.key(), settings.get(setting), Mode.class);
    return mode == Mode.CORRECTED ? mode : Mode.EXCEPTION;
  }

  private static boolean rebases(Mode mode) {
    if (mode == Mode.EXCEPTION) {
      throw SqlException.runtime(
          "INCONSISTENT_BEHAVIOR_CROSS_VERSION",
          "A date before 1582-10-15, or a time before 1900, depends on the calendar. Set Parquet's"
              + " datetimeRebaseMode and int96RebaseMode to CORRECTED. LEGACY can only be read.");
    }
    return mode == Mode.LEGACY;
  }

  private static LocalDateTime hybrid(long micros, ZoneId zone) {
    GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
    calendar.setTimeInMillis(Math.floorDiv(micros, 1000));
    int year = calendar.get(Calendar.YEAR);
    // A Julian leap day that the other calendar lacks becomes the first of March.
    return LocalDate.of(
            calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            calendar.get(Calendar.MONTH) + 1,
            1)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1)
        .atTime(
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND),
            (int) Math.floorMod(micros, DateTimes.MICROS_PER_SECOND) * 1000);
  }
}
