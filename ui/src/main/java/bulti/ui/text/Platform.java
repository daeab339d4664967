package bulti.ui.text;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What REST and the event log say of the driver's software. */
public final class Platform {
  /** The release whose formats they follow. */
  public static final String SPARK_VERSION = "4.2.1";

  public static final String SCALA_VERSION = "version 2.13";

  private Platform() {}

  public static String javaVersion() {
    return System.getProperty("java.version") + " (" + System.getProperty("java.vendor") + ")";
  }

  /** A chosen few: others, such as the command line, may hold secrets. */
  public static Map<String, String> systemProperties() {
    Map<String, String> chosen = new TreeMap<>();
    for (String key :
        List.of("java.vm.name", "java.vm.version", "os.arch", "os.name", "os.version")) {
      chosen.put(key, System.getProperty(key, ""));
    }
    return chosen;
  }
}
