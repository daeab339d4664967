package bulti.core.jvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** JVM options for batch work. Any choice that the user has made replaces Bulti's. */
public final class JvmOptions {
  /** The variables from which a JVM takes options by itself. */
  public static final List<String> VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final long SMALLEST_YOUNG_MEBIBYTES = 128;
  private static final long LARGEST_YOUNG_MEBIBYTES = 1024;

  /** What programs and libraries written for Spark expect to reach by reflection. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.base/java.lang",
          "java.base/java.lang.invoke",
          "java.base/java.lang.reflect",
          "java.base/java.io",
          "java.base/java.net",
          "java.base/java.nio",
          "java.base/java.util",
          "java.base/java.util.concurrent",
          "java.base/java.util.concurrent.atomic",
          "java.base/jdk.internal.ref",
          "java.base/sun.nio.ch",
          "java.base/sun.nio.cs",
          "java.base/sun.util.calendar",
          "java.security.jgss/sun.security.krb5");

  private static final List<String> COLLECTORS =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:+UseParallelGC",
          "-XX:-UseParallelGC",
          "-XX:+UseG1GC",
          "-XX:+UseZGC",
          "-XX:+UseShenandoahGC",
          "-XX:+UseEpsilonGC");
  private static final List<String> MAXIMUM_HEAP = List.of("-Xmx", "-XX:MaxHeapSize=");
  private static final List<String> INITIAL_HEAP =
      List.of("-Xms", "-XX:InitialHeapSize=", "-XX:InitialRAMPercentage=");
  private static final List<String> YOUNG_GENERATION =
      List.of(
          "-Xmn",
          "-XX:NewSize=",
          "-XX:MaxNewSize=",
          "-XX:NewRatio=",
          "-XX:InitialTenuringThreshold=");

  private JvmOptions() {}

  /**
   * All of the user's options that a JVM meets: {@code chosen} on its command line, and those in
   * the three variables that it reads by itself.
   */
  public static List<String> withVariables(List<String> chosen, Map<String, String> variables) {
    List<String> options = new ArrayList<>();
    for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
      for (String option : split(variables.getOrDefault(name, ""))) {
        // A heap meant for every JVM on the machine yields to this job's.
        if (!hasAny(List.of(option), MAXIMUM_HEAP)) {
          options.add(option);
        }
      }
    }
    options.addAll(chosen);
    options.addAll(split(variables.getOrDefault("_JAVA_OPTIONS", "")));
    return options;
  }

  /**
   * Bulti's own options, less those that would contradict the user's, which go after them. They
   * suit Java 17 to 25 alike.
   */
  public static List<String> defaults(long heapMebibytes, List<String> userOptions) {
    List<String> options = new ArrayList<>();
    // As in Spark, whose users keep options for Java 8. IgnoredOptions names what is passed over.
    options.add("-XX:+IgnoreUnrecognizedVMOptions");
    options.add("--sun-misc-unsafe-memory-access=allow");
    options.add("--enable-native-access=ALL-UNNAMED");
    options.add("-XX:+UseTransparentHugePages");
    // Standard output is the application's.
    options.add("-XX:+DisplayVMOutputToStderr");
    options.add("-Xlog:all=off");
    options.add("-Xlog:all=warning,cds*=off,pagesize=off,jfr+startup=error:stderr");
    options.add("-Dfile.encoding=UTF-8");
    options.add("-Dslf4j.provider=bulti.core.log.DeferredLogging");
    options.add("-Dslf4j.internal.verbosity=WARN");
    for (String opened : OPENED_PACKAGES) {
      options.add("--add-opens=" + opened + "=ALL-UNNAMED");
    }
    options.addAll(CompilerOptions.defaults());

    boolean ownCollector = !hasAny(userOptions, COLLECTORS);
    if (ownCollector) {
      options.add("-XX:+UseParallelGC");
    }
    if (!hasAny(userOptions, MAXIMUM_HEAP)) {
      options.add("-Xmx" + heapMebibytes + "m");
      if (!hasAny(userOptions, INITIAL_HEAP)) {
        // The whole heap from the start. With -Xms, one larger than the machine would not start.
        options.add("-XX:InitialRAMPercentage=90");
        options.add("-XX:-UseAdaptiveSizePolicyFootprintGoal");
      }
      boolean parallel = ownCollector || userOptions.contains("-XX:+UseParallelGC");
      if (parallel && !hasAny(userOptions, YOUNG_GENERATION)) {
        options.add("-Xmn" + youngMebibytes(heapMebibytes) + "m");
        // What survives one collection is a table or a cache, and is best copied only once more.
        options.add("-XX:-UseAdaptiveSizePolicy");
        options.add("-XX:MaxTenuringThreshold=1");
      }
    }
    return List.copyOf(options);
  }

  /** Records die young and the rest lives in arrays, so a young generation near the caches wins. */
  private static long youngMebibytes(long heap) {
    long young = Math.max(SMALLEST_YOUNG_MEBIBYTES, Math.min(LARGEST_YOUNG_MEBIBYTES, heap / 16));
    return Math.min(young, heap / 3);
  }

  /**
   * Cuts a setting such as {@code spark.executor.extraJavaOptions} into options. Quotes group, and
   * a backslash outside single quotes keeps the next character. Nothing is expanded.
   */
  public static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quote == 0 && Character.isWhitespace(c)) {
        if (inWord) {
          words.add(word.toString());
          word.setLength(0);
        }
        inWord = false;
        continue;
      }
      inWord = true;
      if (c == '\\' && quote != '\'' && i + 1 < text.length()) {
        word.append(text.charAt(++i));
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else {
        word.append(c);
      }
    }
    if (quote != 0) {
      throw new IllegalArgumentException("A quote is never closed in the JVM options " + text);
    }
    if (inWord) {
      words.add(word.toString());
    }
    return List.copyOf(words);
  }

  static boolean hasAny(List<String> options, List<String> prefixes) {
    for (String option : options) {
      for (String prefix : prefixes) {
        if (option.startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }
}
