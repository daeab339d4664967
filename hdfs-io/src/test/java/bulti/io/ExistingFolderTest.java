package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.MapFileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** What a save does to the files that are in its folder, and to two of its own with one name. */
class ExistingFolderTest {
  private static final String COMMITTER = "mapred.output.committer.class";

  private final Application lenient = new Application("spark.hadoop.validateOutputSpecs", "false");
  @TempDir Path out;

  @ParameterizedTest
  @EnumSource
  void aRerunWithFewerPartitionsLeavesNoneOfTheEarlierParts(Saves saves) throws IOException {
    saves.write(out, false, "a", "b", "c").commit();
    Files.writeString(out.resolve("readme"), "kept");
    saves.write(out, false, "d", "e").commit();

    assertThat(Saves.files(out).values()).containsExactly("", "d", "e", "kept");
  }

  @Test
  void textReplacesPartsOfAnotherCodecAndAllOfThemIfItHasNoPartition() throws IOException {
    lenient.save(lenient.textSink(out), List.of("a"), List.of("b"));
    lenient.save(Sinks.text(lenient.hadoop, out.toString(), GzipCodec.class), List.of("c"));
    assertThat(Application.names(out)).containsExactly("_SUCCESS", "part-00000.gz");

    lenient.save(lenient.textSink(out));
    assertThat(Application.names(out)).containsExactly("_SUCCESS");
  }

  @Test
  void partsThatAreFoldersAreReplacedToo() throws IOException {
    List<Object> pair = List.of(new Tuple2<>(new IntWritable(1), new IntWritable(2)));
    for (List<?>[] partitions : List.of(new List<?>[] {pair, pair}, new List<?>[] {pair})) {
      lenient.save(
          Sinks.oldApi(
              lenient.hadoop,
              FormatJobs.writingOld(
                  lenient.hadoop.configuration(),
                  out.toString(),
                  IntWritable.class,
                  IntWritable.class,
                  MapFileOutputFormat.class,
                  null)),
          partitions);
    }

    assertThat(Application.names(out)).containsExactly("_SUCCESS", "part-00000");
    assertThat(Application.names(out.resolve("part-00000"))).containsExactly("data", "index");
  }

  @Test
  void theChecksumOfAReplacedPartGoesWithIt() throws IOException {
    Saves.HADOOP_TEXT.write(out, false, "a", "b").commit();
    Saves.JDK_TEXT.write(out, false, "c").commit();

    assertThat(out.toFile().list()).containsExactlyInAnyOrder("_SUCCESS", "part-00000");
  }

  @ParameterizedTest
  @CsvSource({
    "monday/%,monday/%,tuesday/%",
    "errors-r-00000,errors-r-00001,totals-r-00000",
    "shop-00001,shop-00002,shop-00000",
    "part-00000.bam,part-00001.bam,part-00000.bai",
    "part-00000,part-00001,part-00002",
    "part-00000-run1,part-00001-run1,part-00000-run2"
  })
  void filesOfOtherNamesAreAdded(String first, String second, String added) throws IOException {
    Saves.BY_NAME.write(out, false, first + "=a", second + "=b").commit();
    Saves.BY_NAME.write(out, false, added + "=c").commit();

    assertThat(Saves.rows(out)).containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  void aNameThatComesFromTheDataReplacesOnlyItself() throws IOException {
    Saves.BY_NAME.write(out, false, "shop-00000=a", "shop-00001=b").commit();
    Saves.BY_NAME.write(out, false, "shop-00000=c").commit();

    assertThat(Saves.rows(out)).containsExactly("c", "b");
  }

  @Test
  void aRerunOfOneDayKeepsTheOthers() throws IOException {
    Saves.BY_NAME.write(out, false, "mon/%=a", "mon/%=b", "tue/%=c").commit();
    Saves.BY_NAME.write(out, false, "mon/%=d").commit();

    assertThat(Saves.rows(out)).containsExactly("d", "c");
  }

  @Test
  void aSaveThatWouldReplaceSomePartsAndLeaveOthersChangesNothing() throws IOException {
    Saves.BY_NAME.write(out, false, "a", "b").commit();
    Map<String, String> before = Saves.files(out);

    assertThatThrownBy(Saves.BY_NAME.write(out, false, "c", "")::commit)
        .hasMessageContainingAll("day", "part-00001", "earlier");
    assertThat(Saves.files(out)).isEqualTo(before);
  }

  @Test
  void aFileNeverTakesThePlaceOfAFolder() throws IOException {
    Saves.BY_NAME.write(out, false, "shop/%=a").commit();

    assertThatThrownBy(Saves.BY_NAME.write(out, false, "shop=b")::commit)
        .hasMessageContaining("shop is a folder");
    assertThat(Saves.rows(out)).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource({"1,false", "2,false", "1,true", "2,true"})
  void twoPartitionsThatWriteOneNameFailUnderAnyCommitter(int version, boolean subclass)
      throws IOException {
    Map<String, String> properties =
        committer(subclass ? Summarizing.class : FileOutputCommitter.class, version);
    for (boolean exclusive : List.of(true, false)) {
      Path folder = out.resolve("exclusive-" + exclusive);
      Saves.Written save = Saves.BY_NAME.write(folder, exclusive, properties, "x/y=a", "x/y=b");

      assertThatThrownBy(save::commit).hasMessageContainingAll("Several partitions", "x/y");
      assertThat(Saves.files(folder)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aCommitterOfTheFormatsOwnRunsButNeverMixesTwoRuns(int version) throws IOException {
    Map<String, String> properties = committer(Summarizing.class, version);
    Saves.BY_NAME.write(out, false, properties, "a", "b").commit();
    Saves.BY_NAME.write(out, false, properties, "c", "d").commit();
    Map<String, String> before = Saves.files(out);
    assertThat(before)
        .containsExactly(
            entry("_SUCCESS", ""),
            entry("_summary", ""),
            entry("day/part-00000", "c"),
            entry("day/part-00001", "d"));

    Saves.Written fewer = Saves.BY_NAME.write(out, false, properties, "e");
    if (version == 1) {
      assertThatThrownBy(fewer::commit).hasMessageContaining("part-00001");
      assertThat(Saves.files(out)).isEqualTo(before);
    } else {
      fewer.commit();
      assertThat(Saves.files(out).values()).containsExactly("", "", "e");
    }
  }

  @Test
  void aCommitterThatFailsLeavesSuccessOnlyIfItChangedNothing() throws IOException {
    Saves.BY_NAME.write(out, false, "a", "b").commit();
    Map<String, String> before = Saves.files(out);

    assertThatThrownBy(
            Saves.BY_NAME.write(out, false, committer(Refusing.class, 1), "c", "d")::commit)
        .hasMessage("refused");
    assertThat(Saves.files(out)).isEqualTo(before);

    Saves.Written save = Saves.BY_NAME.write(out, false, committer(Summarizing.class, 1), "c", "d");
    WatchedFileSystem.watcher =
        (change, path) -> {
          if (path.endsWith(out + "/day/part-00001")) {
            throw new IOException("no answer");
          }
        };
    try {
      assertThatThrownBy(save::commit).hasMessage("no answer");
    } finally {
      WatchedFileSystem.watcher = WatchedFileSystem.NOBODY;
    }
    assertThat(Saves.files(out).values()).containsExactly("c", "b");
  }

  private static Map<String, String> committer(Class<?> type, int version) {
    return Map.of(COMMITTER, type.getName(), Saves.VERSION, String.valueOf(version));
  }

  /** Like Parquet's, it adds a file once the job is committed. */
  static final class Summarizing extends FileOutputCommitter {
    @Override
    public void commitJob(JobContext job) throws IOException {
      super.commitJob(job);
      var summary =
          org.apache.hadoop.mapred.FileOutputFormat.getOutputPath(job.getJobConf())
              .suffix("/_summary");
      summary.getFileSystem(job.getJobConf()).create(summary).close();
    }
  }

  static final class Refusing extends FileOutputCommitter {
    @Override
    public void commitJob(JobContext job) throws IOException {
      throw new IOException("refused");
    }
  }
}
