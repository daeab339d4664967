package bulti.io.commit;

import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.settings.SettingsCatalog;
import java.util.Locale;

/** The settings of writers. */
public final class OutputSettings implements SettingsCatalog {
  public static final Setting<Boolean> VALIDATE_OUTPUT_SPECS =
      Setting.flag("spark.hadoop.validateOutputSpecs", true);
  public static final Setting<WriteMode> OVERWRITE =
      new Setting<>("spark.bulti.output.overwrite", "false", OutputSettings::overwriteMode);

  /** The mode of a save that names none itself. */
  public static WriteMode mode(Settings settings) {
    WriteMode mode = settings.get(OVERWRITE);
    return mode.overwrites() || settings.get(VALIDATE_OUTPUT_SPECS) ? mode : WriteMode.MERGE;
  }

  private static WriteMode overwriteMode(String word) {
    return switch (word.strip().toLowerCase(Locale.ROOT)) {
      case "false" -> WriteMode.CREATE;
      case "true" -> WriteMode.OVERWRITE;
      case "subfolders" -> WriteMode.OVERWRITE_SUBFOLDERS;
      default -> throw new IllegalArgumentException("it is false, true or subfolders");
    };
  }
}
