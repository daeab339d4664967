package bulti.executor.cache;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.settings.SettingsCatalog;
import bulti.core.settings.Units;

/** How much memory an executor may fill. */
public final class MemorySettings implements SettingsCatalog {
  public static final Setting<Long> BUDGET = Setting.bytes("spark.bulti.memory.budget", null, 1);
  public static final Setting<Double> FRACTION = Setting.number("spark.memory.fraction", "0.6");
  public static final Setting<Boolean> OFF_HEAP_ENABLED =
      Setting.flag("spark.memory.offHeap.enabled", false);
  public static final Setting<Long> OFF_HEAP_SIZE =
      Setting.bytes("spark.memory.offHeap.size", "0", 1);
  public static final Setting<Boolean> IS_PYTHON = Setting.flag("spark.yarn.isPython", false);
  public static final Setting<Long> PYTHON_MEMORY =
      Setting.bytes("spark.executor.pyspark.memory", null, Units.MIB);

  /** What the JVM, the engine and the user's own objects need however little data there is. */
  private static final long RESERVE = 128 * Units.MIB;

  /** The budget for cache and working memory in a heap of this size. */
  public static long budgetBytes(Settings settings, long heap) {
    double fraction = settings.get(FRACTION);
    if (!(fraction > 0 && fraction <= 1)) {
      throw new IllegalArgumentException(
          FRACTION.key() + " cannot be '" + fraction + "': it is above 0 and at most 1.");
    }
    return settings.find(BUDGET).orElse((long) (fraction * (heap - Math.min(RESERVE, heap / 4))));
  }

  /** What an executor's Python workers may hold: their own setting, or half of the executor's. */
  public static long pythonBytes(Settings settings) {
    return settings.get(IS_PYTHON)
        ? settings.find(PYTHON_MEMORY).orElse(settings.get(CoreSettings.EXECUTOR_MEMORY) / 2)
        : 0;
  }

  public static long offHeapBytes(Settings settings) {
    return settings.get(OFF_HEAP_ENABLED) ? settings.get(OFF_HEAP_SIZE) : 0;
  }
}
