package bulti.sql.session;

import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.settings.SettingsCatalog;
import bulti.sql.error.SqlException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.setting.SqlSettings;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session's settings, which refuse what would make Spark give other answers than Bulti does. */
final class SessionSettings {
  /** Settings of which only this value is implemented. */
  private static final Map<String, String> FIXED =
      Map.ofEntries(
          Map.entry("spark.sql.ansi.enabled", "true"),
          Map.entry("spark.sql.ansi.doublequotedidentifiers", "false"),
          Map.entry("spark.sql.decimaloperations.allowprecisionloss", "true"),
          Map.entry("spark.sql.groupbyordinal", "true"),
          Map.entry("spark.sql.orderbyordinal", "true"),
          Map.entry("spark.sql.groupbyaliases", "true"),
          Map.entry("spark.sql.pyspark.infernesteddictasstruct.enabled", "false"),
          Map.entry("spark.sql.execution.pyspark.binaryasbytes", "true"),
          Map.entry("spark.sql.mapkeydeduppolicy", "EXCEPTION"),
          Map.entry("spark.sql.timestamptype", "TIMESTAMP_LTZ"),
          Map.entry("spark.sql.retaingroupcolumns", "true"),
          Map.entry("spark.sql.parser.escapedstringliterals", "false"),
          Map.entry("spark.sql.parser.quotedregexcolumnnames", "false"),
          Map.entry("spark.sql.function.concatbinaryasstring", "false"),
          Map.entry("spark.sql.legacy.timeparserpolicy", "CORRECTED"));

  private volatile Settings settings = Settings.DEFAULTS;
  private volatile SqlOptions options = SqlOptions.of(Settings.DEFAULTS);

  SessionSettings(Map<String, String> initial) {
    initial.forEach(SessionSettings::check);
    change(new Settings(initial));
  }

  Settings settings() {
    return settings;
  }

  SqlOptions options() {
    return options;
  }

  synchronized void set(String key, String value) {
    check(key, value);
    change(settings.with(key, value));
  }

  synchronized void unset(String key) {
    Map<String, String> rest = new HashMap<>(settings.values());
    rest.remove(key);
    change(new Settings(rest));
  }

  @Nullable String get(String key) {
    String value = settings.values().get(key);
    if (value != null || !key.startsWith("spark.sql.")) {
      return value;
    } else if (key.equals(SqlSettings.TIME_ZONE.key())) {
      return options.zone().getId();
    }
    for (SettingsCatalog catalog : SettingsCatalog.all()) {
      for (Setting<?> setting : catalog.settings()) {
        if (setting.key().equals(key)) {
          return setting.fallback();
        }
      }
    }
    return FIXED.get(key.toLowerCase(Locale.ROOT));
  }

  private void change(Settings changed) {
    options = SqlOptions.of(changed);
    settings = changed;
  }

  private static void check(String key, String value) {
    String only = FIXED.get(key.toLowerCase(Locale.ROOT));
    // Those about Parquet's calendars are the reader's and the writer's to judge.
    boolean legacy =
        key.startsWith("spark.sql.legacy.") && !key.startsWith("spark.sql.legacy.parquet.");
    if (only != null
        ? !only.equalsIgnoreCase(value.strip())
        : legacy && value.strip().equalsIgnoreCase("true")) {
      throw SqlException.unsupported("The setting " + key + "=" + value);
    }
  }
}
