package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.io.TextByKeyOutputFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a job that runs each night needs of its files: reruns, and the row that broke it. */
class NightlyFilesTest extends LocalJobs {
  @TempDir Path home;

  @Test
  void aJobMayReplaceTheFolderThatItReads() {
    restart("local[2]", "spark.bulti.output.overwrite=true");
    String out = home.resolve("out").toString();
    numbers(4, 4).saveAsTextFile(out);
    sc.textFile(out).map(row -> row + "!").coalesce(1).saveAsTextFile(out);

    assertThat(sc.textFile(out).collect()).containsExactly("0!", "1!", "2!", "3!");
  }

  @Test
  void eachKeyGetsAFolderAndARerunReplacesOnlyItsOwn() {
    restart("local[2]", "spark.bulti.output.overwrite=subfolders");
    String out = home.resolve("out").toString();
    sc.parallelizePairs(
            List.of(pair("day=1", "a"), pair("day=2", "b"), pair("day=2", "c"), pair("../_x", "d")),
            3)
        .saveAsHadoopFile(out, String.class, String.class, TextByKeyOutputFormat.class);
    sc.parallelizePairs(List.of(pair("day=2", "e"), pair("_hid", "f")), 1)
        .saveAsHadoopFile(
            out, String.class, String.class, TextByKeyOutputFormat.class, GzipCodec.class);

    assertThat(Path.of(out).toFile().list((folder, name) -> !name.endsWith(".crc")))
        .containsExactlyInAnyOrder("_SUCCESS", "day=1", "day=2", "%2E.%2F_x", "%5Fhid");
    assertThat(sc.textFile(out + "/day=2").collect()).containsExactly("e");
    assertThat(sc.textFile(out + "/*").collect()).containsExactlyInAnyOrder("a", "d", "e", "f");
  }

  @Test
  void aFunctionThatThrowsNamesTheFileAndTheLineOrItsOffset() throws IOException {
    Files.writeString(home.resolve("mon.csv"), "1\n2\n");
    Path bad = Files.writeString(home.resolve("tue.csv"), "1\r\n2\n3\n4\n5\n6\nN/A\n8\n9\n");
    JavaRDD<String> whole = sc.textFile(home.toString(), 1);

    assertThatThrownBy(() -> whole.map(Integer::parseInt).count())
        .hasMessageContainingAll("N/A", bad + " as far as line 7.");
    assertThatThrownBy(() -> whole.coalesce(1).map(Integer::parseInt).take(20))
        .hasMessageContaining(bad + " as far as line 7.")
        .hasMessageNotContaining("mon.csv");
    assertThatThrownBy(() -> sc.textFile(bad.toString(), 2).map(Integer::parseInt).count())
        .hasMessageContaining(bad + " as far as the line at byte 13.");
    assertThatThrownBy(() -> whole.glom().map(rows -> 1 / (rows.size() - 9)).count())
        .hasMessageContaining("had read all its records from file:" + bad);
    assertThatThrownBy(() -> whole.repartition(2).map(Integer::parseInt).count())
        .hasMessageNotContaining(".csv");
  }

  @Test
  void aRecordThatWasOnlyLookedAtIsNotBlamed() throws IOException {
    Path file = Files.writeString(home.resolve("rows"), "1\nN/A\n3\n");

    assertThatThrownBy(
            () ->
                sc.textFile(file.toString(), 1)
                    .foreachPartition(
                        rows -> {
                          for (String row = rows.next(); rows.hasNext(); row = rows.next()) {
                            Integer.parseInt(row);
                          }
                        }))
        .hasMessageContaining("as far as line 2.");
  }

  @Test
  void inAnArchiveTheMemberAndItsLineAreNamed() throws IOException {
    Path file = home.resolve("days.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("mon"));
      zip.write(new byte[] {'1', '\n', '2', '\n', '3', '\n'});
      zip.putNextEntry(new ZipEntry("tue"));
      zip.write(new byte[] {'1', '\n', '?', '\n', '3', '\n'});
    }

    assertThatThrownBy(() -> sc.textFile(file.toString(), 1).map(Integer::parseInt).count())
        .hasMessageContaining("days.zip!/tue as far as line 2.");
  }
}
