package bulti.benchmarks;

import bulti.benchmarks.jobs.Job;
import bulti.benchmarks.jobs.JobMain;
import bulti.benchmarks.jobs.Registrator;
import bulti.benchmarks.jobs.TextData;
import bulti.core.files.Folders;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a job in a process of its own: on Bulti as it comes, or on Spark as an expert tunes it. */
final class Launcher {
  /** One run's time and answer. */
  record Measurement(double seconds, String answer) {}

  private static final int LOG_LINES_SHOWN = 30;

  private final Path home;
  private final Path jar;
  private final Path work;
  private final Options options;
  private final Site site;

  Launcher(Path home, Path jar, Options options, Site site) {
    this.site = site;
    this.home = home;
    this.jar = jar;
    this.work = home.resolve("benchmarks/target");
    this.options = options;
  }

  /** Generates the job's data if need be, and runs it once. */
  Measurement run(Engine engine, Job job) throws IOException, InterruptedException {
    Path folder = work.resolve("data-" + options.scale());
    String data = site.publish(TextData.prepare(job, folder, options.scale()), folder);
    Path scratch = Files.createTempDirectory(work, "run");
    try {
      List<String> command =
          new ArrayList<>(
              engine == Engine.BULTI
                  ? List.of(home.resolve("bin/spark-submit").toString())
                  : tunedSpark(job));
      command.addAll(site.flags(job));
      command.addAll(List.of("--conf", "spark.local.dir=" + scratch));
      options.settings().forEach(setting -> command.addAll(List.of("--conf", setting)));
      command.addAll(
          List.of("--class", JobMain.class.getName(), jar.toString(), job.label(), data));
      command.addAll(List.of(site.output(scratch), Double.toString(options.scale())));
      return measure(command, job, scratch.resolve("log"));
    } finally {
      Folders.delete(scratch);
    }
  }

  private Measurement measure(List<String> command, Job job, Path log)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    // Spark ships the jars that it finds there. Bulti's script sets its own.
    builder.environment().put("SPARK_HOME", home.resolve("spark-reference/target").toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    Process process = builder.start();
    List<String> printed = process.inputReader(StandardCharsets.UTF_8).lines().toList();
    if (process.waitFor() != 0) {
      List<String> lines = Files.readAllLines(log, StandardCharsets.ISO_8859_1);
      throw new IOException(
          job.label()
              + " failed. Its log ends:\n"
              + String.join(
                  "\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
    }
    double wholeProcess = (System.nanoTime() - start) / 1e9;
    return new Measurement(
        job == Job.HELLO ? wholeProcess : Double.parseDouble(valueOf(JobMain.SECONDS, printed)),
        valueOf(JobMain.ANSWER, printed));
  }

  private static String valueOf(String prefix, List<String> printed) {
    return printed.stream()
        .filter(line -> line.startsWith(prefix))
        .findFirst()
        .orElseThrow()
        .substring(prefix.length());
  }

  private List<String> tunedSpark(Job job) throws IOException {
    Path jars = home.resolve("spark-reference/target/jars");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(moduleOptions(jars));
    String heap = options.yarn() ? "1g" : options.heapFor(job) + "m";
    command.addAll(List.of("-XX:+UseParallelGC", "-Xms" + heap, "-Xmx" + heap));
    String classPath = jars + File.separator + "*";
    if (options.yarn()) {
      classPath += File.pathSeparator + System.getenv("HADOOP_CONF_DIR");
    }
    command.addAll(List.of("-cp", classPath, "org.apache.spark.deploy.SparkSubmit"));
    List<String> settings =
        List.of(
            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
            "spark.kryo.registrator=" + Registrator.class.getName(),
            "spark.kryo.referenceTracking=false",
            "spark.executor.extraJavaOptions=-XX:+UseParallelGC",
            "spark.ui.enabled=false",
            "spark.log.level=WARN");
    settings.forEach(setting -> command.addAll(List.of("--conf", setting)));
    if (!options.yarn()) {
      command.addAll(List.of("--conf", "spark.driver.host=127.0.0.1"));
    }
    return command;
  }

  /** The flags that Spark's own script gives the JVM. */
  private static List<String> moduleOptions(Path jars) throws IOException {
    try (Stream<Path> files = Files.list(jars)) {
      Path launcher =
          files
              .filter(file -> file.getFileName().toString().startsWith("spark-launcher"))
              .findAny()
              .orElseThrow();
      try (URLClassLoader loader = new URLClassLoader(new URL[] {launcher.toUri().toURL()}, null)) {
        Class<?> flags = loader.loadClass("org.apache.spark.launcher.JavaModuleOptions");
        return List.of((String[]) flags.getMethod("defaultModuleOptionArray").invoke(null));
      }
    } catch (ReflectiveOperationException e) {
      throw new IOException("The jars in " + jars + " are not Apache Spark's.", e);
    }
  }
}
