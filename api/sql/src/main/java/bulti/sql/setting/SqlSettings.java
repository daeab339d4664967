package bulti.sql.setting;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import bulti.core.settings.Units;

/** The settings that a session reads. */
public final class SqlSettings implements SettingsCatalog {
  public static final Setting<String> TIME_ZONE = Setting.text("spark.sql.session.timeZone", null);
  public static final Setting<Boolean> CASE_SENSITIVE =
      Setting.flag("spark.sql.caseSensitive", false);
  public static final Setting<Integer> SHUFFLE_PARTITIONS =
      Setting.count("spark.sql.shuffle.partitions", "200");
  public static final Setting<Boolean> ADAPTIVE = Setting.flag("spark.sql.adaptive.enabled", true);
  public static final Setting<Long> BROADCAST_THRESHOLD =
      new Setting<>(
          "spark.sql.autoBroadcastJoinThreshold",
          "10485760b",
          text -> text.strip().startsWith("-") ? -1 : Units.bytes(text, 1));
  public static final Setting<Boolean> JAVA_TIME =
      Setting.flag("spark.sql.datetime.java8API.enabled", false);
  public static final Setting<Boolean> VARIABLES =
      Setting.flag("spark.sql.variable.substitute", true);
  public static final Setting<Boolean> ANSI = Setting.flag("spark.sql.ansi.enabled", true);
}
