package bulti.executor.task;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The settings of running tasks. */
public final class TaskSettings implements SettingsCatalog {
  public static final Setting<Boolean> SHUFFLE_COMPRESS =
      Setting.flag("spark.shuffle.compress", true);
  public static final Setting<Boolean> READ_HOST_LOCAL_DISK =
      Setting.flag("spark.shuffle.readHostLocalDisk", true);
  public static final Setting<Integer> FETCH_RETRIES =
      Setting.count("spark.shuffle.io.maxRetries", "3");
  public static final Setting<Duration> FETCH_RETRY_WAIT =
      Setting.time("spark.shuffle.io.retryWait", "5s", TimeUnit.SECONDS);
}
