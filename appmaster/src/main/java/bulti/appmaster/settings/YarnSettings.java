package bulti.appmaster.settings;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import bulti.core.settings.Units;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The settings of applications on YARN. */
public final class YarnSettings implements SettingsCatalog {
  public static final String EXECUTOR_VARIABLES = "spark.executorEnv.";
  public static final String MASTER_VARIABLES = "spark.yarn.appMasterEnv.";

  public static final Setting<String> QUEUE = Setting.text("spark.yarn.queue", "default");
  public static final Setting<String> APPLICATION_TYPE =
      Setting.text("spark.yarn.applicationType", "SPARK");
  public static final Setting<List<String>> TAGS = Setting.list("spark.yarn.tags");
  public static final Setting<Integer> PRIORITY = Setting.count("spark.yarn.priority", null);
  public static final Setting<Integer> MAX_ATTEMPTS =
      Setting.count("spark.yarn.maxAppAttempts", null);
  public static final Setting<Duration> ATTEMPT_FAILURE_WINDOW =
      Setting.time("spark.yarn.am.attemptFailuresValidityInterval", null, TimeUnit.MILLISECONDS);
  public static final Setting<Boolean> WAIT_FOR_END =
      Setting.flag("spark.yarn.submit.waitAppCompletion", true);
  public static final Setting<Duration> REPORT_INTERVAL =
      Setting.time("spark.yarn.report.interval", "1s", TimeUnit.MILLISECONDS);
  public static final Setting<String> HISTORY_SERVER =
      Setting.text("spark.yarn.historyServer.address", null);
  public static final Setting<String> ROLLED_LOGS =
      Setting.text("spark.yarn.rolledLog.includePattern", null);
  public static final Setting<String> UNROLLED_LOGS =
      Setting.text("spark.yarn.rolledLog.excludePattern", null);

  public static final Setting<List<String>> MODIFIERS = Setting.list("spark.modify.acls");
  public static final Setting<List<String>> MODIFYING_GROUPS =
      Setting.list("spark.modify.acls.groups");

  public static final Setting<String> STAGING_FOLDER = Setting.text("spark.yarn.stagingDir", null);
  public static final Setting<Boolean> PRESERVE_STAGING =
      Setting.flag("spark.yarn.preserve.staging.files", false);
  public static final Setting<Integer> REPLICATION =
      Setting.count("spark.yarn.submit.file.replication", null);
  public static final Setting<String> RUNTIME_ARCHIVE = Setting.text("spark.yarn.archive", null);
  public static final Setting<List<String>> RUNTIME_JARS = Setting.list("spark.yarn.jars");
  public static final Setting<List<String>> JARS = Setting.list("spark.yarn.dist.jars");
  public static final Setting<List<String>> FILES = Setting.list("spark.yarn.dist.files");
  public static final Setting<List<String>> ARCHIVES = Setting.list("spark.yarn.dist.archives");

  public static final Setting<Long> MASTER_MEMORY =
      Setting.bytes("spark.yarn.am.memory", "512m", Units.MIB);
  public static final Setting<Long> MASTER_OVERHEAD =
      Setting.bytes("spark.yarn.am.memoryOverhead", null, Units.MIB);
  public static final Setting<Integer> MASTER_CORES = Setting.count("spark.yarn.am.cores", "1");
  public static final Setting<Boolean> MASTER_LIMITS_PROCESSORS =
      Setting.flag("spark.yarn.am.limitActiveProcessorCount.enabled", false);
  public static final Setting<String> MASTER_DEFAULT_JAVA_OPTIONS =
      Setting.text("spark.yarn.am.defaultJavaOptions", "");
  public static final Setting<String> MASTER_JAVA_OPTIONS =
      Setting.text("spark.yarn.am.extraJavaOptions", "");
  public static final Setting<String> MASTER_LIBRARY_PATH =
      Setting.text("spark.yarn.am.extraLibraryPath", "");
  public static final Setting<String> MASTER_NODE_LABEL =
      Setting.text("spark.yarn.am.nodeLabelExpression", null);

  public static final Setting<Integer> DRIVER_CORES = Setting.count("spark.driver.cores", "1");
  public static final Setting<Boolean> DRIVER_LIMITS_PROCESSORS =
      Setting.flag("spark.driver.limitActiveProcessorCount.enabled", false);
  public static final Setting<Long> DRIVER_OVERHEAD =
      Setting.bytes("spark.driver.memoryOverhead", null, Units.MIB);
  public static final Setting<Double> DRIVER_OVERHEAD_FACTOR =
      Setting.number("spark.driver.memoryOverheadFactor", "0.1");
  public static final Setting<Long> DRIVER_LEAST_OVERHEAD =
      Setting.bytes("spark.driver.minMemoryOverhead", "384m", Units.MIB);

  public static final Setting<Long> EXECUTOR_OVERHEAD =
      Setting.bytes("spark.executor.memoryOverhead", null, Units.MIB);
  public static final Setting<Double> EXECUTOR_OVERHEAD_FACTOR =
      Setting.number("spark.executor.memoryOverheadFactor", "0.1");
  public static final Setting<Long> EXECUTOR_LEAST_OVERHEAD =
      Setting.bytes("spark.executor.minMemoryOverhead", "384m", Units.MIB);
  public static final Setting<Boolean> EXECUTOR_LIMITS_PROCESSORS =
      Setting.flag("spark.executor.limitActiveProcessorCount.enabled", false);
  public static final Setting<String> EXECUTOR_DEFAULT_JAVA_OPTIONS =
      Setting.text("spark.executor.defaultJavaOptions", "");
  public static final Setting<String> EXECUTOR_JAVA_OPTIONS =
      Setting.text("spark.executor.extraJavaOptions", "");
  public static final Setting<String> EXECUTOR_CLASS_PATH =
      Setting.text("spark.executor.extraClassPath", "");
  public static final Setting<String> EXECUTOR_LIBRARY_PATH =
      Setting.text("spark.executor.extraLibraryPath", "");
  public static final Setting<String> EXECUTOR_NODE_LABEL =
      Setting.text("spark.yarn.executor.nodeLabelExpression", null);
  public static final Setting<Integer> MAX_EXECUTOR_FAILURES =
      Setting.count("spark.executor.maxNumFailures", null);
  public static final Setting<Duration> EXECUTOR_FAILURE_WINDOW =
      Setting.time("spark.executor.failuresValidityInterval", null, TimeUnit.MILLISECONDS);
  public static final Setting<List<String>> EXCLUDED_HOSTS =
      Setting.list("spark.yarn.exclude.nodes");

  public static final Setting<Duration> HEARTBEAT_INTERVAL =
      Setting.time("spark.yarn.scheduler.heartbeat.interval-ms", "3s", TimeUnit.MILLISECONDS);
  public static final Setting<Duration> EAGER_INTERVAL =
      Setting.time(
          "spark.yarn.scheduler.initial-allocation.interval", "25ms", TimeUnit.MILLISECONDS);
  public static final Setting<Duration> SPLIT_WAIT =
      Setting.time("spark.bulti.locality.splitWait", "2s", TimeUnit.MILLISECONDS);
  public static final Setting<Double> READY_RATIO =
      Setting.number("spark.scheduler.minRegisteredResourcesRatio", "0.8");
  public static final Setting<Duration> READY_WAIT =
      Setting.time(
          "spark.scheduler.maxRegisteredResourcesWaitingTime", "30s", TimeUnit.MILLISECONDS);

  public static final Setting<String> PRINCIPAL = Setting.text("spark.kerberos.principal", null);
  public static final Setting<String> KEYTAB = Setting.text("spark.kerberos.keytab", null);
  public static final Setting<List<String>> TOKEN_FILE_SYSTEMS =
      Setting.list("spark.kerberos.access.hadoopFileSystems");
  public static final Setting<List<String>> UNRENEWED_FILE_SYSTEMS =
      Setting.list("spark.yarn.kerberos.renewal.excludeHadoopFileSystems");
  public static final Setting<Boolean> FETCH_TOKENS =
      Setting.flag("spark.security.credentials.hadoopfs.enabled", true);
  public static final Setting<Double> RENEWAL_RATIO =
      Setting.number("spark.security.credentials.renewalRatio", "0.75");
}
