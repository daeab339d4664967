package bulti.driver;

import bulti.core.settings.Setting;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The settings of the driver, apart from its scheduler's. */
public final class DriverSettings {
  public static final Setting<Integer> DEFAULT_PARALLELISM =
      Setting.count("spark.default.parallelism", null);
  public static final Setting<Duration> COLLECTION_INTERVAL =
      Setting.time("spark.cleaner.periodicGC.interval", "30min", TimeUnit.SECONDS);
  public static final Setting<Integer> RETAINED_JOBS =
      Setting.count("spark.ui.retainedJobs", "1000");

  private DriverSettings() {}
}
