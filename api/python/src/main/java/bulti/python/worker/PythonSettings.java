package bulti.python.worker;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import bulti.core.settings.Units;

/** The settings of Python programs. */
public final class PythonSettings implements SettingsCatalog {
  public static final Setting<String> PYTHON = Setting.text("spark.pyspark.python", null);
  public static final Setting<String> DRIVER_PYTHON =
      Setting.text("spark.pyspark.driver.python", null);
  public static final Setting<Long> WORKER_MEMORY =
      Setting.bytes("spark.python.worker.memory", null, Units.MIB);
  public static final Setting<Boolean> WORKER_REUSE =
      Setting.flag("spark.python.worker.reuse", true);
}
