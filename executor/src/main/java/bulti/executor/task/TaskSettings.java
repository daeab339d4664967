package bulti.executor.task;

import bulti.core.settings.Setting;

/** The settings of running tasks. */
public final class TaskSettings {
  public static final Setting<Boolean> SHUFFLE_COMPRESS =
      Setting.flag("spark.shuffle.compress", true);
  public static final Setting<Boolean> READ_HOST_LOCAL_DISK =
      Setting.flag("spark.shuffle.readHostLocalDisk", true);

  private TaskSettings() {}
}
