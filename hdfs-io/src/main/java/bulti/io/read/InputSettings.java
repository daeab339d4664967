package bulti.io.read;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.UnsupportedCharsetException;
import java.util.Locale;

/** The settings of readers. */
public final class InputSettings implements SettingsCatalog {
  public static final Setting<Charset> TEXT_ENCODING =
      new Setting<>("spark.bulti.text.encoding", "UTF-8", InputSettings::charset);
  public static final Setting<CodingErrorAction> TEXT_MALFORMED =
      new Setting<>("spark.bulti.text.malformed", "fail", InputSettings::malformedAction);
  public static final Setting<Long> TEXT_MAX_RECORD_SIZE =
      Setting.bytes("spark.bulti.text.maxRecordSize", "256m", 1);
  public static final Setting<Integer> TEXT_MAX_UNPACK_RATIO =
      Setting.count("spark.bulti.text.maxUnpackRatio", "500");
  public static final Setting<Boolean> IGNORE_CORRUPT_FILES =
      Setting.flag("spark.files.ignoreCorruptFiles", false);
  public static final Setting<Boolean> IGNORE_MISSING_FILES =
      Setting.flag("spark.files.ignoreMissingFiles", false);
  public static final Setting<Boolean> IGNORE_EMPTY_SPLITS =
      Setting.flag("spark.hadoopRDD.ignoreEmptySplits", true);
  public static final Setting<Long> MAX_PARTITION_BYTES =
      Setting.bytes("spark.files.maxPartitionBytes", "128m", 1);
  public static final Setting<Long> OPEN_COST_BYTES =
      Setting.bytes("spark.files.openCostInBytes", "4m", 1);

  private static Charset charset(String name) {
    try {
      return Charset.forName(name.strip());
    } catch (UnsupportedCharsetException e) {
      throw new IllegalArgumentException("Java has no charset of that name", e);
    }
  }

  private static CodingErrorAction malformedAction(String word) {
    return switch (word.strip().toLowerCase(Locale.ROOT)) {
      case "fail" -> CodingErrorAction.REPORT;
      case "replace" -> CodingErrorAction.REPLACE;
      default -> throw new IllegalArgumentException("it is either fail or replace");
    };
  }
}
