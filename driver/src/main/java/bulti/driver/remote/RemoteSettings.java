package bulti.driver.remote;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;

/** The settings with which a driver starts executor processes on its own host, and is visited. */
public final class RemoteSettings implements SettingsCatalog {
  public static final Setting<String> JAVA_OPTIONS =
      Setting.text("spark.executor.extraJavaOptions", "");
  public static final Setting<String> CLASS_PATH =
      Setting.text("spark.executor.extraClassPath", "");
  public static final Setting<Boolean> DYNAMIC_ALLOCATION =
      Setting.flag("spark.dynamicAllocation.enabled", false);
  public static final Setting<String> UI_TOKEN =
      new Setting<>("spark.bulti.ui.token", null, PrivateLink::checked);
  static final String ENVIRONMENT_PREFIX = "spark.executorEnv.";
}
