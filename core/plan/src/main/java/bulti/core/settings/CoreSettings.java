package bulti.core.settings;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The settings that several modules read. */
public final class CoreSettings implements SettingsCatalog {
  public static final Setting<String> MASTER = Setting.text("spark.master", null);
  public static final Setting<String> APP_NAME = Setting.text("spark.app.name", null);
  public static final Setting<String> APP_ID = Setting.text("spark.app.id", null);
  public static final Setting<String> START_TIME = Setting.text("spark.app.startTime", null);
  public static final Setting<String> EXECUTOR_ID = Setting.text("spark.executor.id", null);
  public static final Setting<String> DEPLOY_MODE =
      Setting.text("spark.submit.deployMode", "client");
  public static final Setting<List<String>> JARS = Setting.list("spark.jars");
  public static final Setting<List<String>> FILES = Setting.list("spark.files");
  public static final Setting<List<String>> ARCHIVES = Setting.list("spark.archives");
  public static final Setting<List<String>> PY_FILES = Setting.list("spark.submit.pyFiles");
  public static final Setting<List<String>> LOCAL_DIR = Setting.list("spark.local.dir");
  public static final Setting<Long> DRIVER_MEMORY =
      Setting.bytes("spark.driver.memory", "1g", Units.MIB);
  public static final Setting<Long> EXECUTOR_MEMORY =
      Setting.bytes("spark.executor.memory", "1g", Units.MIB);
  public static final Setting<Integer> EXECUTOR_CORES = Setting.count("spark.executor.cores", "1");
  public static final Setting<Integer> EXECUTOR_INSTANCES =
      Setting.count("spark.executor.instances", "2");
  public static final Setting<Integer> TASK_CPUS = Setting.count("spark.task.cpus", "1");
  public static final Setting<Long> MAX_RESULT_SIZE =
      Setting.bytes("spark.driver.maxResultSize", "1g", 1);
  public static final Setting<Duration> NETWORK_TIMEOUT =
      Setting.time("spark.network.timeout", "120s", TimeUnit.SECONDS);
  public static final Setting<String> REDACTION = Setting.text("spark.redaction.regex", null);

  /** Whether the driver and all executors are on one host: local threads or a local cluster. */
  public static boolean isLocal(Settings settings) {
    return settings.find(MASTER).orElse("local").startsWith("local");
  }
}
