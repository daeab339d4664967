package bulti.core.jvm;

import java.util.ArrayList;
import java.util.List;

/**
 * Options that fit a JVM to its share of a node. Left alone, it sizes itself for all of the node.
 */
public final class ContainerOptions {
  private static final String PROCESSORS = "-XX:ActiveProcessorCount=";
  private static final long HEAP_MEBIBYTES_PER_COLLECTOR_THREAD = 4096;
  private static final long SMALL_HEAP_MEBIBYTES = 1024;

  private ContainerOptions() {}

  /** {@link JvmOptions#defaults}, and those for a container with this heap and these cores. */
  public static List<String> defaults(long heapMebibytes, int cores, List<String> userOptions) {
    List<String> options = new ArrayList<>(JvmOptions.defaults(heapMebibytes, userOptions));
    // YARN kills a container whose address space exceeds 2.1 times its memory. The JVM would
    // reserve 1 GiB for classes and 240 MiB for compiled code, whatever its heap.
    long classes = Math.max(128, Math.min(1024, heapMebibytes / 4));
    add(options, "-XX:CompressedClassSpaceSize=", classes + "m", userOptions);
    if (heapMebibytes < SMALL_HEAP_MEBIBYTES) {
      add(options, "-XX:ReservedCodeCacheSize=", "128m", userOptions);
    }
    // The number of processors is left as it is, since programs size their own pools by it.
    if (!JvmOptions.hasAny(userOptions, List.of(PROCESSORS))) {
      // G1 does not start with fewer parallel threads than concurrent ones.
      if (!JvmOptions.hasAny(userOptions, List.of("-XX:ConcGCThreads="))) {
        long forHeap = heapMebibytes / HEAP_MEBIBYTES_PER_COLLECTOR_THREAD;
        add(options, "-XX:ParallelGCThreads=", Math.max(Math.max(2, cores), forHeap), userOptions);
      }
      add(options, "-XX:CICompilerCount=", 2 + cores / 4, userOptions);
    }
    return List.copyOf(options);
  }

  /** The option by which a JVM, and the program in it, see only this many processors. */
  public static String processors(int count) {
    return PROCESSORS + count;
  }

  /** The command line would override a choice that the user has made in a variable. */
  private static void add(
      List<String> options, String option, Object value, List<String> userOptions) {
    if (!JvmOptions.hasAny(userOptions, List.of(option))) {
      options.add(option + value);
    }
  }
}
