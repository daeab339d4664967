package bulti.integration.harness;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds a call of the packaged {@code bin/spark-submit}. */
public final class Submit {
  public static final Path HOME = Path.of(System.getProperty("bulti.test.home")).normalize();

  private static Path testJar;

  private final List<String> words = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private EmbeddedCluster cluster;

  private Submit() {}

  /** A call with no flags yet, and no Hadoop configuration. */
  public static Submit plain() {
    return new Submit();
  }

  /** A call on the shared cluster, in {@code client} or {@code cluster} mode. */
  public static Submit onYarn(String deployMode) {
    return on(SharedCluster.get(), deployMode);
  }

  public static Submit on(EmbeddedCluster cluster, String deployMode) {
    Submit submit = new Submit();
    submit.cluster = cluster;
    return submit
        .flags("--master", "yarn", "--deploy-mode", deployMode)
        .conf("spark.executor.memory", "512m")
        .conf("spark.driver.memory", "512m")
        .env("HADOOP_CONF_DIR", cluster.configurationFolder().toString());
  }

  public Submit flags(Object... flags) {
    Stream.of(flags).map(Object::toString).forEach(words::add);
    return this;
  }

  public Submit conf(String key, Object value) {
    return flags("--conf", key + "=" + value);
  }

  public Submit env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Starts a class of these tests, which may be a nested one, as the application. */
  public Run start(Class<?> main, Object... arguments) throws IOException {
    return flags("--class", main.getName(), testJar()).flags(arguments).start();
  }

  /** Starts the command with just the words given so far. */
  public Run start() throws IOException {
    return new Run(command("spark-submit"), cluster);
  }

  /** One of the scripts in {@code bin}, with the words given so far. */
  public ProcessBuilder command(String script) {
    List<String> command = new ArrayList<>(List.of(HOME.resolve("bin").resolve(script).toString()));
    command.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder
        .environment()
        .keySet()
        .removeAll(List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR", "SPARK_CONF_DIR"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().putAll(environment);
    return builder;
  }

  /** Starts the application and waits for the command's end. */
  public Run run(Class<?> main, Object... arguments) throws IOException, InterruptedException {
    return start(main, arguments).awaitEnd();
  }

  /** A jar of all the test classes. Programs in it find neither JUnit nor AssertJ. */
  public static synchronized Path testJar() throws IOException {
    if (testJar == null) {
      Path classes =
          Path.of(
              URI.create(
                  Submit.class.getProtectionDomain().getCodeSource().getLocation().toString()));
      Path jar = classes.resolveSibling("test-programs.jar");
      Files.deleteIfExists(jar);
      int status =
          ToolProvider.findFirst("jar")
              .orElseThrow()
              .run(System.err, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
      assertThat(status).isZero();
      testJar = jar;
    }
    return testJar;
  }
}
