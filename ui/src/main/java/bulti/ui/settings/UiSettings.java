package bulti.ui.settings;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import java.util.List;

/** The settings of progress, web pages and the event log. */
public final class UiSettings implements SettingsCatalog {
  public static final Setting<Boolean> ENABLED = Setting.flag("spark.ui.enabled", true);
  public static final Setting<Integer> PORT = Setting.count("spark.ui.port", "4040");
  public static final Setting<Boolean> PROGRESS =
      Setting.flag("spark.ui.showConsoleProgress", true);
  public static final Setting<Boolean> SUMMARY = Setting.flag("spark.bulti.summary", true);
  public static final Setting<Boolean> ACLS = Setting.flag("spark.acls.enable", false);
  public static final Setting<List<String>> VIEWERS = Setting.list("spark.ui.view.acls");
  public static final Setting<List<String>> VIEWER_GROUPS =
      Setting.list("spark.ui.view.acls.groups");
  public static final Setting<List<String>> ADMINS = Setting.list("spark.admin.acls");
  public static final Setting<List<String>> ADMIN_GROUPS = Setting.list("spark.admin.acls.groups");
  public static final Setting<Boolean> EVENT_LOG = Setting.flag("spark.eventLog.enabled", false);
  public static final Setting<String> EVENT_LOG_DIR =
      Setting.text("spark.eventLog.dir", "/tmp/spark-events");
  public static final Setting<Boolean> EVENT_LOG_OVERWRITE =
      Setting.flag("spark.eventLog.overwrite", false);
}
