package bulti.driver.scheduler;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.settings.SettingsCatalog;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The settings of placement, retries, speculation and dynamic allocation. */
public final class SchedulerSettings implements SettingsCatalog {
  public static final Setting<String> MODE = Setting.text("spark.scheduler.mode", "FIFO");
  public static final Setting<Integer> MAX_FAILURES = Setting.count("spark.task.maxFailures", "4");
  public static final Setting<Integer> MAX_STAGE_ATTEMPTS =
      Setting.count("spark.stage.maxConsecutiveAttempts", "4");
  public static final Setting<Duration> LOCALITY_WAIT = millis("spark.locality.wait", "3s");
  public static final Setting<Duration> CACHE_WAIT = millis("spark.locality.wait.process", null);
  public static final Setting<Duration> HOST_WAIT = millis("spark.locality.wait.node", null);
  public static final Setting<Duration> RACK_WAIT = millis("spark.locality.wait.rack", null);
  public static final Setting<Duration> FIRST_EXECUTORS_WAIT =
      millis("spark.scheduler.maxRegisteredResourcesWaitingTime", "30s");
  public static final Setting<Boolean> AVOID_HOSTS =
      Setting.flag("spark.excludeOnFailure.enabled", true);
  public static final Setting<Duration> AVOID_TIMEOUT =
      millis("spark.excludeOnFailure.timeout", "1h");
  public static final Setting<Boolean> SPECULATION = Setting.flag("spark.speculation", false);
  public static final Setting<Duration> SPECULATION_INTERVAL =
      millis("spark.speculation.interval", "100ms");
  public static final Setting<Double> SPECULATION_MULTIPLIER =
      Setting.number("spark.speculation.multiplier", "3");
  public static final Setting<Double> SPECULATION_QUANTILE =
      Setting.number("spark.speculation.quantile", "0.9");
  public static final Setting<Duration> SPECULATION_MIN_RUNTIME =
      millis("spark.speculation.minTaskRuntime", "100ms");
  public static final Setting<Boolean> DYNAMIC =
      Setting.flag("spark.dynamicAllocation.enabled", false);
  public static final Setting<Integer> MIN_EXECUTORS =
      Setting.count("spark.dynamicAllocation.minExecutors", "0");
  public static final Setting<Integer> MAX_EXECUTORS =
      Setting.count("spark.dynamicAllocation.maxExecutors", null);
  public static final Setting<Integer> INITIAL_EXECUTORS =
      Setting.count("spark.dynamicAllocation.initialExecutors", null);
  public static final Setting<Double> ALLOCATION_RATIO =
      Setting.number("spark.dynamicAllocation.executorAllocationRatio", "1");
  public static final Setting<Duration> BACKLOG_TIMEOUT =
      seconds("spark.dynamicAllocation.schedulerBacklogTimeout", "1s");
  public static final Setting<Duration> SUSTAINED_BACKLOG_TIMEOUT =
      seconds("spark.dynamicAllocation.sustainedSchedulerBacklogTimeout", null);
  public static final Setting<Duration> IDLE_TIMEOUT =
      seconds("spark.dynamicAllocation.executorIdleTimeout", "60s");
  public static final Setting<Duration> CACHED_IDLE_TIMEOUT =
      seconds("spark.dynamicAllocation.cachedExecutorIdleTimeout", null);
  public static final Setting<Duration> SHUFFLE_IDLE_TIMEOUT =
      millis("spark.dynamicAllocation.shuffleTracking.timeout", null);

  /** How many executors an application begins with. */
  public static int initialExecutors(Settings settings) {
    if (!settings.get(DYNAMIC)) {
      return settings.get(CoreSettings.EXECUTOR_INSTANCES);
    }
    int instances =
        settings.isSet(CoreSettings.EXECUTOR_INSTANCES)
            ? settings.get(CoreSettings.EXECUTOR_INSTANCES)
            : 0;
    int initial = settings.find(INITIAL_EXECUTORS).orElse(0);
    return Math.max(settings.get(MIN_EXECUTORS), Math.max(initial, instances));
  }

  static int atLeastOne(Settings settings, Setting<Integer> setting) {
    int value = settings.get(setting);
    if (value < 1) {
      throw new IllegalArgumentException(setting.key() + " must be at least 1, not " + value + ".");
    }
    return value;
  }

  /** A length of time in milliseconds, cut to what can be added to a time without overflow. */
  static long millisOr(Settings settings, Setting<Duration> setting, long fallback) {
    Optional<Duration> value = settings.find(setting);
    return value.isPresent() ? Math.min(value.get().toMillis(), Long.MAX_VALUE / 8) : fallback;
  }

  private static Setting<Duration> millis(String key, @Nullable String fallback) {
    return Setting.time(key, fallback, TimeUnit.MILLISECONDS);
  }

  private static Setting<Duration> seconds(String key, @Nullable String fallback) {
    return Setting.time(key, fallback, TimeUnit.SECONDS);
  }
}
