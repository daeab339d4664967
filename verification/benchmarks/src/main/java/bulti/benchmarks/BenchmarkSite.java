package bulti.benchmarks;

import bulti.benchmarks.jobs.Workload;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Where jobs run and keep their files. */
sealed interface BenchmarkSite extends Closeable {
  /** The flags that give a job its cores and heap here. */
  List<String> flags(Workload job);

  /** The words, after {@code java}, that start Spark's submitter from these jars. */
  List<String> sparkSubmit(Workload job, String jars);

  /** Where jobs find these generated files. */
  String publish(List<Path> files, Path folder) throws IOException;

  /** A path that is free for a job's output. {@code scratch} is the run's local folder. */
  String output(Path scratch) throws IOException;

  private static List<String> submitter(String heap, String classPath) {
    return List.of(
        "-Xms" + heap, "-Xmx" + heap, "-cp", classPath, "org.apache.spark.deploy.SparkSubmit");
  }

  static BenchmarkSite of(Options options) throws IOException {
    return options.yarn() ? new Yarn(options) : new Local(options);
  }

  /** Threads of one JVM, and local files. */
  record Local(Options options) implements BenchmarkSite {
    @Override
    public List<String> flags(Workload job) {
      String master = "local[" + options.cores() + "]";
      return List.of("--master", master, "--driver-memory", options.heapFor(job) + "m");
    }

    @Override
    public List<String> sparkSubmit(Workload job, String jars) {
      List<String> words = new ArrayList<>(submitter(options.heapFor(job) + "m", jars));
      words.addAll(List.of("--conf", "spark.driver.host=127.0.0.1"));
      return words;
    }

    @Override
    public String publish(List<Path> files, Path folder) {
      return folder.toString();
    }

    @Override
    public String output(Path scratch) {
      return scratch.resolve("output").toString();
    }

    @Override
    public void close() {}
  }

  /** An executor for each core, and a new folder in the user's home on the cluster. */
  final class Yarn implements BenchmarkSite {
    private final Options options;
    private final FileSystem cluster;
    private final org.apache.hadoop.fs.Path home;

    Yarn(Options options) throws IOException {
      if (System.getenv("HADOOP_CONF_DIR") == null) {
        throw new IOException("--yarn needs HADOOP_CONF_DIR. bin/with-cluster sets it.");
      }
      this.options = options;
      this.cluster = FileSystem.get(new Configuration());
      this.home =
          cluster.makeQualified(new org.apache.hadoop.fs.Path("benchmark-" + UUID.randomUUID()));
    }

    @Override
    public List<String> flags(Workload job) {
      int heap = Math.max(Workload.SMALL_HEAP_MEBIBYTES, options.heapFor(job) / options.cores());
      return List.of(
          "--master=yarn", "--num-executors=" + options.cores(), "--executor-memory=" + heap + "m");
    }

    @Override
    public List<String> sparkSubmit(Workload job, String jars) {
      return submitter("1g", jars + File.pathSeparator + System.getenv("HADOOP_CONF_DIR"));
    }

    @Override
    public String publish(List<Path> files, Path folder) throws IOException {
      for (Path file : files) {
        var copy = home.suffix("/" + file.getFileName());
        if (!cluster.exists(copy)) {
          cluster.copyFromLocalFile(new org.apache.hadoop.fs.Path(file.toUri()), copy);
        }
      }
      return home.toString();
    }

    @Override
    public String output(Path scratch) throws IOException {
      var output = home.suffix("/output");
      cluster.delete(output, true);
      return output.toString();
    }

    @Override
    public void close() throws IOException {
      cluster.delete(home, true);
    }
  }
}
