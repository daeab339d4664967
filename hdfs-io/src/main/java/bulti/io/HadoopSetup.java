package bulti.io;

import bulti.core.settings.Settings;
import org.apache.hadoop.conf.Configuration;

/** An application's Hadoop configuration, built when it is first needed. */
public final class HadoopSetup {
  public HadoopSetup(Settings settings) {}
  public Configuration configuration() { throw new UnsupportedOperationException(); }
  public static Configuration newConfiguration(Settings settings) { throw new UnsupportedOperationException(); }
  public static void warmUp(Settings settings) {}
}
