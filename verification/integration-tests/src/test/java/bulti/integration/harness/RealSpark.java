package bulti.integration.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs Apache Spark's classes in a JVM of their own. */
public final class RealSpark {
  public static final Path JARS =
      Submit.HOME.resolve("../../../verification/spark-reference/target/jars").normalize();
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "sun.nio.ch",
          "jdk.internal.ref");

  private RealSpark() {}

  /**
   * Starts a main class, with {@code jars} after Spark's and {@code settings} as system properties.
   */
  public static Run start(
      List<Path> jars, Map<String, String> settings, String main, Object... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    settings.forEach((key, value) -> command.add("-D" + key + "=" + value));
    String classPath =
        Stream.concat(Stream.of(JARS.resolve("*")), jars.stream())
            .map(Path::toString)
            .collect(Collectors.joining(":"));
    command.addAll(List.of("-cp", classPath, main));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("LC_ALL", "C.UTF-8"); // Some files have names that are not ASCII.
    return new Run(builder, null);
  }

  /**
   * A jar in {@code folder} of a class of these tests and those it uses, compiled against Spark.
   */
  public static Path compile(Class<?> main, Path folder) throws IOException {
    String sparkJars;
    try (Stream<Path> jars = Files.list(JARS)) {
      sparkJars = jars.map(Path::toString).collect(Collectors.joining(":"));
    }
    String sources = "src/test/java";
    String source = sources + "/" + main.getName().replace('.', '/') + ".java";
    String classes = folder.resolve("classes").toString();
    Path packed = folder.resolve("program.jar");
    run(
        "javac",
        "-proc:none",
        "-nowarn",
        "-encoding",
        "UTF-8",
        "-cp",
        sparkJars,
        "-sourcepath",
        sources,
        "-d",
        classes,
        source);
    run("jar", "cf", packed.toString(), "-C", classes, ".");
    return packed;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .as(tool)
        .isZero();
  }
}
