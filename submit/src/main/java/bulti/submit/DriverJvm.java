package bulti.submit;

import bulti.core.jvm.IgnoredOptions;
import bulti.core.jvm.JvmOptions;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.settings.Units;
import bulti.submit.options.CommandLine;
import bulti.submit.options.SettingSources;
import bulti.submit.options.SubmitException;
import bulti.submit.options.SubmitSettings;
import java.io.File;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * How the JVM of a submit must start: what a running JVM cannot change about itself.
 *
 * @param libraryPath what goes before {@code LD_LIBRARY_PATH}
 * @param classPath what goes after Bulti's jars
 */
public record DriverJvm(String libraryPath, String classPath, List<String> options) {
  private static final long SMALLEST_HEAP = 32 * Units.MIB;
  private static final long SUBMITTER_HEAP_MEBIBYTES = 512;

  /** Answers bin/spark-submit with the parts in order, each ended by a zero byte. */
  public static void main(String[] arguments) {
    DriverJvm jvm;
    try {
      jvm = of(List.of(arguments), System.getenv());
    } catch (SubmitException | IllegalArgumentException e) {
      System.err.println("Error: " + e.getMessage());
      System.exit(SubmitException.FAILURE);
      return;
    }
    List<String> words = new ArrayList<>(List.of(jvm.libraryPath, jvm.classPath));
    words.addAll(jvm.options);
    Charset ofArguments = Charset.forName(System.getProperty("native.encoding"));
    System.out.writeBytes((String.join("\0", words) + "\0").getBytes(ofArguments));
    System.out.flush();
  }

  static DriverJvm of(List<String> words, Map<String, String> environment) {
    List<String> chosen =
        new ArrayList<>(JvmOptions.split(environment.getOrDefault("SPARK_SUBMIT_OPTS", "")));
    Settings settings =
        SettingSources.merge(CommandLine.parse(words), environment, propertiesIn(chosen))
            .settings();
    if (settings.get(CoreSettings.DEPLOY_MODE).equals("cluster")) {
      // The driver's settings are for its container. This JVM only uploads and waits.
      List<String> options = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
      options.addAll(options(SUBMITTER_HEAP_MEBIBYTES, chosen, environment));
      return new DriverJvm("", "", options);
    }
    long heap = settings.get(CoreSettings.DRIVER_MEMORY);
    if (heap < SMALLEST_HEAP) {
      throw new SubmitException("--driver-memory must be at least 32m; 1g is the default.");
    }
    chosen.addAll(JvmOptions.split(settings.get(SubmitSettings.DEFAULT_JAVA_OPTIONS)));
    chosen.addAll(JvmOptions.split(settings.get(SubmitSettings.JAVA_OPTIONS)));
    List<String> classPath = new ArrayList<>();
    classPath.add(settings.get(SubmitSettings.CLASS_PATH));
    classPath.add(settings.get(SubmitSettings.DEFAULT_CLASS_PATH));
    classPath.removeAll(List.of(""));
    return new DriverJvm(
        settings.get(SubmitSettings.LIBRARY_PATH),
        String.join(File.pathSeparator, classPath),
        options(heap / Units.MIB, chosen, environment));
  }

  /**
   * The JVM reads three variables by itself, and two collectors would stop it from starting. The
   * script hands them over with a prefix, which keeps them from acting on the JVM that runs this.
   */
  private static List<String> options(
      long heapMebibytes, List<String> chosen, Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>();
    for (String name : JvmOptions.VARIABLES) {
      variables.put(name, environment.getOrDefault("BULTI_" + name, ""));
    }
    List<String> seen = JvmOptions.withVariables(chosen, variables);
    IgnoredOptions.warn("spark-submit", seen);
    List<String> options = new ArrayList<>(JvmOptions.defaults(heapMebibytes, seen));
    options.addAll(chosen);
    return options;
  }

  private static Properties propertiesIn(List<String> options) {
    Properties properties = new Properties();
    for (String option : options) {
      int equals = option.indexOf('=');
      if (option.startsWith("-D") && equals > 0) {
        properties.setProperty(option.substring(2, equals), option.substring(equals + 1));
      }
    }
    return properties;
  }
}
