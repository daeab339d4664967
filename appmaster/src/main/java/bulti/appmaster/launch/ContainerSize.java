package bulti.appmaster.launch;

import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.settings.Units;
import bulti.executor.cache.MemorySettings;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.Resource;

/** A container's cores, and its memory in MiB. */
public record ContainerSize(long heap, long overhead, int cores) {
  private static final double MASTER_OVERHEAD_FACTOR = 0.1;
  private static final long MASTER_LEAST_OVERHEAD = 384 * Units.MIB;

  public static ContainerSize ofExecutor(Settings settings) {
    ContainerSize size =
        of(
                settings.get(CoreSettings.EXECUTOR_MEMORY),
                settings.find(YarnSettings.EXECUTOR_OVERHEAD),
                settings.get(YarnSettings.EXECUTOR_OVERHEAD_FACTOR),
                settings.get(YarnSettings.EXECUTOR_LEAST_OVERHEAD),
                settings.get(CoreSettings.EXECUTOR_CORES))
            .plus(MemorySettings.offHeapBytes(settings));
    // Python's tables lie outside the heap, which makes room unless they were given their own.
    long python = MemorySettings.pythonBytes(settings) / Units.MIB;
    long yielded = settings.isSet(MemorySettings.PYTHON_MEMORY) ? 0 : python;
    return new ContainerSize(size.heap - yielded, size.overhead + python, size.cores);
  }

  /** The ApplicationMaster in cluster mode. */
  public static ContainerSize ofDriver(Settings settings) {
    return of(
        settings.get(CoreSettings.DRIVER_MEMORY),
        settings.find(YarnSettings.DRIVER_OVERHEAD),
        settings.get(YarnSettings.DRIVER_OVERHEAD_FACTOR),
        settings.get(YarnSettings.DRIVER_LEAST_OVERHEAD),
        settings.get(YarnSettings.DRIVER_CORES));
  }

  /** The ApplicationMaster in client mode. */
  public static ContainerSize ofMaster(Settings settings) {
    return of(
        settings.get(YarnSettings.MASTER_MEMORY),
        settings.find(YarnSettings.MASTER_OVERHEAD),
        MASTER_OVERHEAD_FACTOR,
        MASTER_LEAST_OVERHEAD,
        settings.get(YarnSettings.MASTER_CORES));
  }

  private static ContainerSize of(
      long heap, Optional<Long> overhead, double factor, long least, int cores) {
    return new ContainerSize(
        heap / Units.MIB,
        overhead.orElse(Math.max(least, (long) (heap * factor))) / Units.MIB,
        cores);
  }

  private ContainerSize plus(long bytes) {
    return new ContainerSize(heap, overhead + bytes / Units.MIB, cores);
  }

  public Resource resource() {
    return Resource.newInstance(heap + overhead, cores);
  }

  /**
   * Refuses a container that YARN would never grant, or in which no JVM would start.
   *
   * @param prefix what the keys of its settings begin with, such as {@code spark.executor}
   */
  public void check(String prefix, Resource largest) {
    if (heap < 64) {
      throw new IllegalArgumentException(
          prefix + ".memory is " + heap + " MiB. It must be at least 64m.");
    }
    if (cores < 1) {
      throw new IllegalArgumentException(
          prefix + ".cores is " + cores + ". It must be at least 1.");
    }
    if (heap + overhead > largest.getMemorySize()) {
      throw new IllegalArgumentException(
          prefix
              + ".memory ("
              + heap
              + " MiB) and its overhead ("
              + overhead
              + " MiB) need a larger container than this cluster's maximum of "
              + largest.getMemorySize()
              + " MiB. Lower it, or raise yarn.scheduler.maximum-allocation-mb and yarn.nodemanager.resource.memory-mb.");
    }
    if (cores > largest.getVirtualCores()) {
      throw new IllegalArgumentException(
          prefix
              + ".cores ("
              + cores
              + ") needs a larger container than this cluster's maximum of "
              + largest.getVirtualCores()
              + " cores. Lower it, or raise yarn.scheduler.maximum-allocation-vcores.");
    }
  }
}
