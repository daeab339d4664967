package bulti.core.settings;

import java.util.HashMap;
import java.util.Map;

/** The names that settings once had, which scripts and schedulers still use. */
public final class EarlierNames {
  private static final Map<String, String> PRESENT =
      Map.of(
          "spark.yarn.jar", "spark.yarn.jars",
          "spark.yarn.principal", "spark.kerberos.principal",
          "spark.yarn.keytab", "spark.kerberos.keytab",
          "spark.yarn.access.hadoopFileSystems", "spark.kerberos.access.hadoopFileSystems",
          "spark.yarn.access.namenodes", "spark.kerberos.access.hadoopFileSystems",
          "spark.yarn.security.credentials.hadoopfs.enabled",
              "spark.security.credentials.hadoopfs.enabled",
          "spark.yarn.security.tokens.hadoopfs.enabled",
              "spark.security.credentials.hadoopfs.enabled",
          "spark.yarn.max.executor.failures", "spark.executor.maxNumFailures",
          "spark.yarn.executor.memoryOverhead", "spark.executor.memoryOverhead",
          "spark.yarn.driver.memoryOverhead", "spark.driver.memoryOverhead");

  private EarlierNames() {}

  static boolean include(String key) {
    return PRESENT.containsKey(key);
  }

  /** The same settings, each also under its present name. */
  public static Settings updated(Settings settings) {
    Map<String, String> values = new HashMap<>(settings.values());
    for (Map.Entry<String, String> name : PRESENT.entrySet()) {
      String value = values.get(name.getKey());
      // Oozie writes spark.yarn.jar=null where it finds no jar.
      if (value != null && !value.equals("null")) {
        values.putIfAbsent(name.getValue(), value);
      }
    }
    return new Settings(values);
  }
}
