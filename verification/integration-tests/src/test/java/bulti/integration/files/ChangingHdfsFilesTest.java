package bulti.integration.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.integration.harness.SharedCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.ConfigUtil;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** HDFS files that are open, replaced or appended to, named directly or through a mount. */
@ParameterizedClass(name = "through ViewFs: {0}")
@ValueSource(booleans = {false, true})
class ChangingHdfsFilesTest {
  private final boolean mounted;
  private FileSystem hdfs;
  private JavaSparkContext sc;
  private Path file;
  private String folder;

  ChangingHdfsFilesTest(boolean mounted) {
    this.mounted = mounted;
  }

  @BeforeEach
  void connect() throws IOException {
    hdfs = SharedCluster.get().fileSystem();
    sc = new JavaSparkContext("local[2]", "changing files");
    String id = "t" + UUID.randomUUID();
    folder = hdfs.getUri() + "/changing/" + id;
    file = new Path(folder, "events [1], new.log");
    if (mounted) {
      hdfs.mkdirs(new Path(folder));
      ConfigUtil.addLink(sc.hadoopConfiguration(), id, "/in", URI.create(folder));
      folder = "viewfs://" + id + "/in";
    }
  }

  @AfterEach
  void stop() {
    sc.close();
  }

  @Test
  void theFlushedLinesOfAnOpenFileAreReadAndNoHalfLine() throws IOException {
    try (FSDataOutputStream out = hdfs.create(file)) {
      for (int batch = 0; batch < 10; batch++) {
        out.write("event\n".repeat(100).getBytes(UTF_8));
        out.hflush();
      }
      for (String path : new String[] {folder, folder + "/*.log", folder + "/" + file.getName()}) {
        assertThat(sc.textFile(path).count()).isEqualTo(1000);
        assertThatThrownBy(() -> sc.wholeTextFiles(path).count())
            .hasMessageContaining("still open");
        assertThatThrownBy(
                () ->
                    sc.hadoopFile(path, TextInputFormat.class, LongWritable.class, Text.class)
                        .count())
            .hasMessageContaining("still open");
      }

      out.write("ev".getBytes(UTF_8));
      out.hflush();
      JavaRDD<String> events = sc.textFile(folder);
      assertThatThrownBy(events::count).hasMessageContaining("being written");
      out.write("ent\nlater\n".getBytes(UTF_8));
      out.hflush();
      assertThat(events.collect()).hasSize(1001).containsOnly("event");
    }
  }

  @Test
  void anRddOutlastsAnAppendButNotAReplacement() throws IOException {
    write(hdfs.create(file), "old row\n".repeat(1000));
    JavaRDD<String> rows = sc.textFile(folder, 2);
    assertThat(rows.count()).isEqualTo(1000);

    write(hdfs.append(file), "appended\n");
    assertThat(rows.count()).isEqualTo(1000);

    write(hdfs.create(file), "a newer row\n".repeat(5000));
    assertThatThrownBy(rows::count).hasMessageContaining("replaced");
  }

  @Test
  void aCompressedFileWithoutItsEndingIsReadOnce() throws IOException {
    write(new GZIPOutputStream(hdfs.create(file)), "row\n".repeat(1000));

    assertThat(sc.textFile(folder, 4).collect()).hasSize(1000).containsOnly("row");
  }

  private static void write(OutputStream file, String text) throws IOException {
    try (file) {
      file.write(text.getBytes(UTF_8));
    }
  }
}
