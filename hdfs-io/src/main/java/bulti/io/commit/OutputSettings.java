package bulti.io.commit;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;

/** The settings of writers. */
public final class OutputSettings implements SettingsCatalog {
  public static final Setting<Boolean> VALIDATE_OUTPUT_SPECS =
      Setting.flag("spark.hadoop.validateOutputSpecs", true);
}
