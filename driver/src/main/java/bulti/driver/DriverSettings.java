package bulti.driver;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The settings of the driver, apart from its scheduler's. */
public final class DriverSettings implements SettingsCatalog {
  public static final Setting<Integer> DEFAULT_PARALLELISM =
      Setting.count("spark.default.parallelism", null);
  public static final Setting<List<String>> EXTRA_LISTENERS = Setting.list("spark.extraListeners");
  public static final Setting<Duration> COLLECTION_INTERVAL =
      Setting.time("spark.cleaner.periodicGC.interval", "30min", TimeUnit.SECONDS);
}
