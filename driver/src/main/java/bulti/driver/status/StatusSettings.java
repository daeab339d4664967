package bulti.driver.status;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;

/** How much of an application's past is remembered. */
public final class StatusSettings implements SettingsCatalog {
  static final Setting<Integer> RETAINED_JOBS = Setting.count("spark.ui.retainedJobs", "1000");
  static final Setting<Integer> RETAINED_STAGES = Setting.count("spark.ui.retainedStages", "1000");
  static final Setting<Integer> RETAINED_TASKS = Setting.count("spark.ui.retainedTasks", "100000");
}
