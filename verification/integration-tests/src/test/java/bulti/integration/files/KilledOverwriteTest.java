package bulti.integration.files;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.io.TextByKeyOutputFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/**
 * A job on HDFS that adds a mark to every row of the folder that it replaces. Its driver dies
 * before each of its changes to the file system in turn, and the job is run again.
 */
class KilledOverwriteTest {
  private static final List<String> ROWS = List.of("mon a", "mon b", "tue c");
  private static final int HALTED = 9;

  private final FileSystem hdfs = SharedCluster.get().fileSystem();
  private final String out = hdfs.getUri() + "/killed/" + UUID.randomUUID();

  /** What each row of the last whole output ends with. */
  private String marks = "";

  @BeforeEach
  void writeFirstOutput() throws IOException {
    for (String row : ROWS) {
      try (FSDataOutputStream file = hdfs.create(new Path(out, row.replace(' ', '/')))) {
        file.writeBytes(row + "\n");
      }
    }
    hdfs.create(new Path(out, "_SUCCESS")).close();
  }

  /** The death is played: from that step on, every change fails. */
  @Test
  void aRerunFindsTheOldRowsOrTheNew() throws IOException {
    try (JavaSparkContext sc = new JavaSparkContext(settings("true").setMaster("local[1]"))) {
      for (int step = 1; ; step++) {
        Mortal.LEFT.set(step);
        boolean succeeded = true;
        try {
          mark(sc, out);
        } catch (Exception e) {
          succeeded = false;
        }
        boolean died = Mortal.LEFT.getAndSet(Integer.MAX_VALUE) <= 0;
        expireLeases();
        rerun(sc, step, succeeded);
        if (!died) {
          assertThat(step).isGreaterThan(15);
          return;
        }
      }
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"true", "subfolders"})
  void soDoesOneAfterTheDriversProcessHasEnded(String mode) throws Exception {
    Mortal.LEFT.set(Integer.MAX_VALUE);
    try (JavaSparkContext sc = new JavaSparkContext(settings(mode).setMaster("local[1]"))) {
      for (int step = 1; ; step++) {
        try (Run run =
            Submit.plain().flags("--master", "local[1]").run(Job.class, out, mode, step)) {
          assertThat(run.exitCode()).as(run.stderr()).isIn(0, HALTED);
          rerun(sc, step, run.exitCode() == 0);
          assertThat(hdfs.exists(new Path(out, "_temporary"))).as("step %d", step).isFalse();
          if (run.exitCode() == 0) {
            assertThat(step).isGreaterThan(15);
            return;
          }
        }
      }
    }
  }

  private void rerun(JavaSparkContext sc, int step, boolean succeeded) throws IOException {
    boolean declared = hdfs.exists(new Path(out, "_SUCCESS"));
    boolean isNew = declared && rows().equals(marked(marks + "!"));
    if (declared && !isNew) {
      assertThat(rows()).as("step %d", step).isEqualTo(marked(marks));
    }
    assertThat(isNew || !succeeded).as("step %d", step).isTrue();

    mark(sc, out);
    marks += isNew ? "!!" : "!";
    assertThat(rows()).as("step %d", step).isEqualTo(marked(marks));
    assertThat(hdfs.exists(new Path(out, "_SUCCESS"))).isTrue();
  }

  private static void mark(JavaSparkContext sc, String out) {
    sc.textFile(out + "/*")
        .coalesce(2)
        .mapToPair(row -> new Tuple2<>(row.substring(0, 3), row + "!"))
        .saveAsHadoopFile(out, String.class, String.class, TextByKeyOutputFormat.class);
  }

  private static SparkConf settings(String mode) {
    return new SparkConf()
        .setAppName("overwrite")
        .set("spark.ui.enabled", "false")
        .set("spark.bulti.output.overwrite", mode)
        .set("spark.hadoop.fs.hdfs.impl", Mortal.class.getName())
        .set("spark.hadoop.fs.hdfs.impl.disable.cache", "true");
  }

  /** As if the dead driver had last renewed its lease long ago. */
  private void expireLeases() throws IOException {
    for (FileStatus flag : hdfs.globStatus(new Path(out, "_temporary/*.lease-*"))) {
      hdfs.rename(flag.getPath(), new Path(flag.getPath().toString().replaceAll("\\d+$", "1")));
    }
  }

  /** What a reader finds that knows nothing of Bulti. */
  private List<String> rows() throws IOException {
    List<String> rows = new ArrayList<>();
    for (FileStatus file : hdfs.globStatus(new Path(out, "[^_]*/*"))) {
      try (FSDataInputStream in = hdfs.open(file.getPath())) {
        new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(rows::add);
      }
    }
    Collections.sort(rows);
    return rows;
  }

  private static List<String> marked(String marks) {
    return ROWS.stream().map(row -> row + marks).toList();
  }

  public static final class Job {
    public static void main(String[] arguments) {
      Mortal.halts = true;
      Mortal.LEFT.set(Integer.parseInt(arguments[2]));
      try (JavaSparkContext sc = new JavaSparkContext(settings(arguments[1]))) {
        mark(sc, arguments[0]);
      }
    }
  }

  /** HDFS, to a driver that has so many changes left to make. */
  public static final class Mortal extends DistributedFileSystem {
    static final AtomicInteger LEFT = new AtomicInteger();
    static volatile boolean halts;

    @Override
    public FSDataOutputStream createNonRecursive(
        Path file, boolean overwrite, int buffer, short copies, long block, Progressable progress)
        throws IOException {
      step();
      FSDataOutputStream out =
          super.createNonRecursive(file, overwrite, buffer, copies, block, progress);
      step();
      return out;
    }

    @Override
    public boolean mkdirs(Path folder) throws IOException {
      step();
      return super.mkdirs(folder);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      step();
      return super.rename(from, to);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      step();
      return super.delete(path, recursive);
    }

    private static void step() throws IOException {
      if (LEFT.decrementAndGet() > 0) {
        return;
      }
      if (halts) {
        Runtime.getRuntime().halt(HALTED);
      }
      throw new IOException("The driver is dead.");
    }
  }
}
