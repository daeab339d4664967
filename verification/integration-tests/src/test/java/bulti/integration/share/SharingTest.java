package bulti.integration.share;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharingTest {
  @TempDir Path folder;

  /** Prints what tasks see of everything that an application can share. */
  public static final class Program {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context.addFile(arguments[0], true);
        context.sc().addArchive(arguments[1] + "#unpacked");
        context.addJar(arguments[1]);
        Broadcast<long[]> table = context.broadcast(LongStream.range(0, 1_500_000).toArray());
        LongAccumulator computed = context.sc().longAccumulator();
        JavaRDD<String> seen =
            context
                .parallelize(List.of(0, 1, 2, 3), 4)
                .map(
                    n -> {
                      computed.add(1);
                      return String.join(
                          " ",
                          read("submitted"),
                          read("tree/leaf"),
                          read("unpacked/inside.txt"),
                          ""
                              + (Thread.currentThread()
                                      .getContextClassLoader()
                                      .getResource("inside.txt")
                                  != null),
                          "" + table.value()[1_499_999]);
                    })
                .persist(StorageLevel.MEMORY_AND_DISK_2());
        System.out.println(seen.distinct().collect());
        table.unpersist(true);
        System.out.println(seen.cartesian(seen).count() + " pairs of " + computed.value());
      }
    }

    private static String read(String name) throws IOException {
      return Files.readString(Path.of(SparkFiles.get(name)));
    }
  }

  @Test
  void tasksOnYarnSeeFilesArchivesJarsBroadcastsAndEachOthersCache() throws Exception {
    var files = SharedCluster.get().fileSystem();
    var tree = files.makeQualified(new org.apache.hadoop.fs.Path("/sharing/tree"));
    try (OutputStream leaf = files.create(tree.suffix("/leaf"))) {
      leaf.write("green".getBytes(StandardCharsets.UTF_8));
    }
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("more.jar")))) {
      zip.putNextEntry(new ZipEntry("inside.txt"));
      zip.write("zipped".getBytes(StandardCharsets.UTF_8));
    }
    Submit submit =
        Submit.onYarn("client")
            .flags("--files", Files.writeString(folder.resolve("submitted"), "early"));
    try (Run run = submit.run(Program.class, tree, folder.resolve("more.jar"))) {
      assertThat(run.succeeded().stdout())
          .isEqualTo("[early green zipped true 1499999]\n16 pairs of 4\n");
    }
  }
}
