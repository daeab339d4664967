package bulti.core.jvm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the options of the user's that the JVM passes over, being told to ignore unknown ones. */
public final class IgnoredOptions {
  /** A JVM that has read its command line as far as this one exits at once, with status 0. */
  private static final String STOP = "-Xinternalversion";

  private IgnoredOptions() {}

  /**
   * Warns of each on standard error.
   *
   * @param process who gets the options, such as "the executors"
   */
  public static void warn(String process, List<String> options) {
    for (String option : among(options)) {
      System.err.println(
          "Warning: "
              + option
              + " in the JVM options of "
              + process
              + " is ignored, in whole or in part, because Java "
              + Runtime.version().feature()
              + " does not know it. Correct or remove it.");
    }
  }

  /** Asks this process's own java. An option that stops it in any case speaks for itself. */
  static List<String> among(List<String> options) {
    List<String> doubtful = new ArrayList<>();
    for (String option : options) {
      // Any property is good, and -Xlog would open its files.
      if ((option.startsWith("-") || option.startsWith("@"))
          && !option.startsWith("-D")
          && !option.startsWith("-Xlog")
          && !option.equals("-XX:+IgnoreUnrecognizedVMOptions")) {
        doubtful.add(option);
      }
    }
    if (doubtful.isEmpty() || accepts(doubtful)) {
      return List.of();
    }
    return doubtful.stream()
        .filter(option -> !accepts(List.of(option)))
        .filter(option -> accepts(List.of("-XX:+IgnoreUnrecognizedVMOptions", option)))
        .toList();
  }

  private static boolean accepts(List<String> options) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:+UnlockDiagnosticVMOptions");
    command.add("-XX:+UnlockExperimentalVMOptions");
    command.addAll(options);
    command.add(STOP);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().keySet().removeAll(JvmOptions.VARIABLES);
    try {
      return builder.start().onExit().join().exitValue() == 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
