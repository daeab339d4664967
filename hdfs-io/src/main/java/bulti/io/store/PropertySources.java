package bulti.io.store;

import org.apache.hadoop.conf.Configuration;

/** Tells who set a property of a Hadoop configuration. */
public final class PropertySources {
  private PropertySources() {}

  /** The file or other source that had the last word; empty if none had. */
  public static String of(Configuration configuration, String key) {
    String[] sources = configuration.getPropertySources(key);
    return sources == null || sources.length == 0 ? "" : sources[sources.length - 1];
  }

  /** Whether the value comes from one of the cluster's files, and not from Hadoop or the job. */
  public static boolean isFromSite(Configuration configuration, String key) {
    return of(configuration, key).endsWith(".xml") && !isDefault(configuration, key);
  }

  static boolean isDefault(Configuration configuration, String key) {
    return of(configuration, key).endsWith("-default.xml");
  }
}
