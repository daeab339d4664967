package bulti.io.commit;

import bulti.core.settings.Setting;

/** The settings of writers. */
public final class OutputSettings {
  public static final Setting<Boolean> VALIDATE_OUTPUT_SPECS =
      Setting.flag("spark.hadoop.validateOutputSpecs", true);

  private OutputSettings() {}
}
