package bulti.benchmarks;

import bulti.benchmarks.jobs.JobMain;
import bulti.benchmarks.jobs.Registrator;
import bulti.benchmarks.jobs.TextData;
import bulti.benchmarks.jobs.Workload;
import bulti.core.files.FileTrees;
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
  private final BenchmarkSite site;

  Launcher(Path home, Path jar, Options options, BenchmarkSite site) {
    this.site = site;
    this.home = home;
    this.jar = jar;
    this.work = home.resolve("verification/benchmarks/target");
    this.options = options;
  }

  /** Generates the job's data if need be, and runs it once. */
  Measurement run(BenchmarkedEngine engine, Workload job) throws IOException, InterruptedException {
    Path folder = work.resolve("data-" + options.scale());
    String data = site.publish(TextData.prepare(job, folder, options.scale()), folder);
    Path scratch = Files.createTempDirectory(work, "run");
    try {
      List<String> command =
          new ArrayList<>(
              engine == BenchmarkedEngine.BULTI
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
      FileTrees.delete(scratch);
    }
  }

  private Measurement measure(List<String> command, Workload job, Path log)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    // Spark ships the jars that it finds there. Bulti's script sets its own.
    builder
        .environment()
        .put("SPARK_HOME", home.resolve("verification/spark-reference/target").toString());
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
        job == Workload.HELLO
            ? wholeProcess
            : Double.parseDouble(valueOf(JobMain.SECONDS, printed)),
        valueOf(JobMain.ANSWER, printed));
  }

  private static String valueOf(String prefix, List<String> printed) {
    return printed.stream()
        .filter(line -> line.startsWith(prefix))
        .findFirst()
        .orElseThrow()
        .substring(prefix.length());
  }

  private List<String> tunedSpark(Workload job) throws IOException {
    Path jars = home.resolve("verification/spark-reference/target/jars");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(moduleOptions(jars));
    command.add("-XX:+UseParallelGC");
    command.addAll(site.sparkSubmit(job, jars + File.separator + "*"));
    List<String> settings =
        List.of(
            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
            "spark.kryo.registrator=" + Registrator.class.getName(),
            "spark.kryo.referenceTracking=false",
            // With the JVM's own reservations, Spark's containers fail YARN's virtual-memory check.
            "spark.executor.extraJavaOptions=-XX:+UseParallelGC -XX:CompressedClassSpaceSize=256m",
            "spark.yarn.am.extraJavaOptions=-XX:CompressedClassSpaceSize=128m",
            "spark.executorEnv.MALLOC_ARENA_MAX=4",
            "spark.yarn.appMasterEnv.MALLOC_ARENA_MAX=4",
            "spark.ui.enabled=false",
            "spark.log.level=WARN");
    settings.forEach(setting -> command.addAll(List.of("--conf", setting)));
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
