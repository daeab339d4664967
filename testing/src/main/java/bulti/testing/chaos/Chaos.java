package bulti.testing.chaos;

import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/**
 * Runs the {@link NightlyJob} under seeded faults, and says how each run differs from a calm one.
 */
public final class Chaos {
  /** How long the driver bears an executor's silence. */
  static final Duration SILENCE = Duration.ofSeconds(3);

  private static final Duration RUN_PATIENCE = Duration.ofMinutes(4);
  private static final Duration CLEANING_PATIENCE = Duration.ofMinutes(1);
  private static final long POLL_MILLIS = 30;
  private static final int SALES = 120_000;

  /** A run starts ten JVMs, which spend most of their few seconds on code that runs once. */
  private static final String SHORT_LIVED_JVM =
      String.join(
          " ",
          "-XX:TieredStopAtLevel=1",
          "-XX:Tier3InvocationThreshold=3000",
          "-XX:Tier3MinInvocationThreshold=1500",
          "-XX:Tier3CompileThreshold=20000",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-BytecodeVerificationRemote",
          "-XX:+UseSerialGC",
          "-Xmn24m",
          "-XX:-UseTransparentHugePages",
          "-XX:-UsePerfData");

  private final EmbeddedCluster cluster;
  private final FileSystem hdfs;
  private final Path submit;
  private final Path folder;
  private final Path jar;
  private final String hdfsFolder = "/chaos-" + UUID.randomUUID();
  private final String calmOutput;

  /**
   * How one run went.
   *
   * @param filesTakenOver how many shuffle files were seen to outlive their executor
   * @param problems empty if the output was right and nothing was left behind
   * @param log what spark-submit printed
   */
  public record Verdict(
      String deployMode,
      List<String> faults,
      int filesTakenOver,
      List<String> problems,
      Path log) {}

  /**
   * Makes the input and does the calm run.
   *
   * @param cluster one with three nodes or more
   * @param home the folder that holds {@code bin/spark-submit}
   * @param folder an empty folder for logs
   */
  public Chaos(EmbeddedCluster cluster, Path home, Path folder)
      throws IOException, InterruptedException {
    this.cluster = cluster;
    this.hdfs = cluster.fileSystem();
    this.submit = home.resolve("bin/spark-submit");
    this.folder = folder.toAbsolutePath();
    this.jar = this.folder.resolve("nightly.jar");
    writeJar();
    writeInput();
    Verdict calm = run("calm", "client", List.of());
    calmOutput = output("calm");
    if (!calm.problems().isEmpty() || !calmOutput.contains(SALES + " sales")) {
      throw new IOException("The calm run failed: " + calm);
    }
  }

  /** Even seeds run in client mode, and odd ones in cluster mode. */
  public Verdict run(long seed) throws IOException, InterruptedException {
    String name = "seed-" + seed;
    Verdict verdict = run(name, seed % 2 == 0 ? "client" : "cluster", Fault.plan(seed));
    List<String> problems = new ArrayList<>(verdict.problems());
    if (!output(name).equals(calmOutput)) {
      problems.add("the output differs from the calm run's");
    }
    hdfs.delete(onHdfs(name), true);
    return new Verdict(
        verdict.deployMode(),
        verdict.faults(),
        verdict.filesTakenOver(),
        List.copyOf(problems),
        verdict.log());
  }

  private Verdict run(String name, String deployMode, List<Fault> faults)
      throws IOException, InterruptedException {
    Path own = Files.createDirectories(folder.resolve(name));
    Path progress = Files.createDirectory(own.resolve("progress"));
    Path scratch = Files.createDirectory(own.resolve("scratch"));
    Path log = own.resolve("submit.log");
    Containers containers = new Containers(cluster);
    Saboteur saboteur = new Saboteur(cluster, containers, faults);
    Leftovers leftovers = new Leftovers(cluster, containers, scratch);
    List<String> problems = new ArrayList<>();
    Process process =
        command(name, deployMode, progress, scratch)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      long deadline = System.nanoTime() + RUN_PATIENCE.toNanos();
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)
          && System.nanoTime() - deadline < 0) {
        saboteur.reach(Objects.requireNonNull(progress.toFile().list()).length);
      }
      if (process.isAlive()) {
        problems.add("it did not end in " + RUN_PATIENCE.toMinutes() + " minutes");
      } else if (process.exitValue() != 0) {
        problems.add("spark-submit exited with " + process.exitValue());
      }
    } finally {
      process.destroy();
      process
          .onExit()
          .completeOnTimeout(process, CLEANING_PATIENCE.toSeconds(), TimeUnit.SECONDS)
          .join()
          .destroyForcibly();
      saboteur.restartNodes();
    }
    leftovers.await(CLEANING_PATIENCE).forEach(left -> problems.add(left + " was left behind"));
    containers.living().forEach(ProcessHandle::destroyForcibly);
    return new Verdict(deployMode, saboteur.struck(), saboteur.filesTakenOver(), problems, log);
  }

  private ProcessBuilder command(String name, String deployMode, Path progress, Path scratch) {
    List<String> words =
        new ArrayList<>(
            List.of(submit.toString(), "--master", "yarn", "--deploy-mode", deployMode));
    for (String setting :
        List.of(
            "spark.executor.instances=3",
            "spark.executor.memory=512m",
            "spark.driver.memory=512m",
            "spark.executor.extraJavaOptions=" + SHORT_LIVED_JVM,
            "spark.driver.extraJavaOptions=" + SHORT_LIVED_JVM,
            "spark.yarn.am.extraJavaOptions=" + SHORT_LIVED_JVM,
            "spark.yarn.scheduler.initial-allocation.interval=200ms",
            "spark.local.dir=" + scratch,
            "spark.ui.enabled=false",
            "spark.network.timeout=" + SILENCE.toMillis() + "ms",
            "spark.shuffle.io.retryWait=" + SILENCE.toMillis() / 3 + "ms",
            // All nodes share one disk, from which a lost node's files could still be read.
            "spark.shuffle.readHostLocalDisk=false",
            // On a busy machine so short a time-out loses sound executors too.
            "spark.executor.maxNumFailures=30",
            "spark.task.maxFailures=10")) {
      words.addAll(List.of("--conf", setting));
    }
    words.addAll(List.of("--class", NightlyJob.class.getName(), jar.toString()));
    words.addAll(List.of(onHdfs("input").toString(), onHdfs(name).toString(), progress.toString()));
    ProcessBuilder builder = new ProcessBuilder(words).directory(scratch.toFile());
    builder.environment().remove("YARN_CONF_DIR");
    builder.environment().put("HADOOP_CONF_DIR", cluster.configurationFolder().toString());
    // For the submitter of a cluster-mode run, which is no driver.
    builder.environment().put("SPARK_SUBMIT_OPTS", SHORT_LIVED_JVM);
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return builder;
  }

  /** The name of everything in the output folder, followed by its content. */
  private String output(String name) throws IOException {
    StringBuilder all = new StringBuilder();
    for (FileStatus file :
        hdfs.exists(onHdfs(name)) ? hdfs.listStatus(onHdfs(name)) : new FileStatus[0]) {
      all.append(file.getPath().getName()).append('\n');
      if (file.isFile()) {
        try (InputStream in = hdfs.open(file.getPath())) {
          all.append(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
      }
    }
    return all.toString();
  }

  private org.apache.hadoop.fs.Path onHdfs(String name) {
    return new org.apache.hadoop.fs.Path(hdfsFolder, name);
  }

  private void writeInput() throws IOException {
    SplittableRandom random = new SplittableRandom(0);
    StringBuilder sales = new StringBuilder();
    for (int sale = 0; sale < SALES; sale++) {
      sales
          .append("shop")
          .append(random.nextInt(3000))
          .append(' ')
          .append(random.nextInt(5000))
          .append('\n');
    }
    try (OutputStream out = hdfs.create(onHdfs("input"))) {
      out.write(sales.toString().getBytes(StandardCharsets.UTF_8));
    }
  }

  private void writeJar() throws IOException {
    String entry = NightlyJob.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in =
            Objects.requireNonNull(NightlyJob.class.getResourceAsStream("/" + entry))) {
      out.putNextEntry(new JarEntry(entry));
      in.transferTo(out);
    }
  }
}
