package bulti.io;

import bulti.core.plan.Sink;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Makes sinks. */
public final class Sinks {
  private Sinks() {}
  public static Sink text(HadoopSetup hadoop, String folder, @Nullable Class<?> codec) { throw new UnsupportedOperationException(); }
  public static Sink objectFile(HadoopSetup hadoop, String folder) { throw new UnsupportedOperationException(); }
  public static Sink sequenceFile(HadoopSetup hadoop, String folder, @Nullable Class<?> codec) { throw new UnsupportedOperationException(); }
  public static Sink checkpoint(HadoopSetup hadoop, String folder) { throw new UnsupportedOperationException(); }
  public static Sink oldApiFile(HadoopSetup hadoop, Configuration job, String folder, Class<?> keyClass, Class<?> valueClass, Class<?> format, @Nullable Class<?> codec) { throw new UnsupportedOperationException(); }
  public static Sink oldApi(HadoopSetup hadoop, Configuration job) { throw new UnsupportedOperationException(); }
  public static Sink newApiFile(HadoopSetup hadoop, Configuration job, String folder, Class<?> keyClass, Class<?> valueClass, Class<?> format) { throw new UnsupportedOperationException(); }
  public static Sink newApi(HadoopSetup hadoop, Configuration job) { throw new UnsupportedOperationException(); }
}
