package bulti.driver.remote;

import bulti.core.settings.Setting;

/** The settings with which a driver starts executor processes on its own host. */
public final class RemoteSettings {
  public static final Setting<String> JAVA_OPTIONS =
      Setting.text("spark.executor.extraJavaOptions", "");
  public static final Setting<String> CLASS_PATH =
      Setting.text("spark.executor.extraClassPath", "");
  public static final Setting<Boolean> DYNAMIC_ALLOCATION =
      Setting.flag("spark.dynamicAllocation.enabled", false);
  static final String ENVIRONMENT_PREFIX = "spark.executorEnv.";

  private RemoteSettings() {}
}
