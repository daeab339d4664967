package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.closure.Closures;
import bulti.core.plan.Sink;
import bulti.core.plan.Source;
import bulti.core.task.CommitDeniedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.CombineFileRecordReader;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class FormatsTest {
  private final Application application = new Application();
  private final HadoopSetup hadoop = application.hadoop;
  @TempDir Path home;

  @Test
  void everyRecordOfEitherApiIsItsOwnObject() throws IOException {
    String file = Files.writeString(home.resolve("in"), "a\t1\nb\t2\n").toString();

    assertThat(
            application.strings(Sources.oldApiFile(hadoop, file, KeyValueTextInputFormat.class, 1)))
        .containsExactly("(a,1)", "(b,2)");
    assertThat(
            application.strings(
                Sources.newApiFile(hadoop, hadoop.configuration(), file, TextInputFormat.class)))
        .containsExactly("(0,a\t1)", "(4,b\t2)");
  }

  @Test
  void reusedObjectsThatAreNoWritablesAreCopiedAndSplitsKeepTheirHosts() throws IOException {
    Source source = Sources.newApi(hadoop, hadoop.configuration(), Counting.class);

    assertThat(source.splits().get(0).hosts()).containsExactly("near");
    assertThat(application.strings(source))
        .containsExactly("(1,[1])", "(2,[1, 2])", "(3,[1, 2, 3])");
  }

  @Test
  void theFirstRecordOfEachCombinedFileIsItsOwnObject() throws IOException {
    Files.writeString(home.resolve("a"), "x");
    Files.writeString(home.resolve("b"), "x");

    assertThat(
            application.strings(
                Sources.newApiFile(
                    hadoop, hadoop.configuration(), home.toString(), Combined.class)))
        .containsExactly(
            "(1,[1])", "(2,[1, 2])", "(3,[1, 2, 3])", "(1,[1])", "(2,[1, 2])", "(3,[1, 2, 3])");
  }

  @Test
  void theInputSplitIsHandedOverWithItsPairs() throws IOException {
    String file = Files.writeString(home.resolve("in"), "a\t1\n").toString();
    Source source =
        Sources.withInputSplit(Sources.oldApiFile(hadoop, file, KeyValueTextInputFormat.class, 1));
    Tuple2<?, ?> only =
        (Tuple2<?, ?>) source.read(source.splits().get(0), application.attempt(0)).next();

    assertThat(((FileSplit) only._1()).getPath().toString()).isEqualTo("file:" + file);
    assertThat(((Iterator<?>) only._2()).next()).hasToString("(a,1)");
  }

  @Test
  void aSourceKeepsTheConfigurationThatItWasMadeWith() throws IOException {
    String file = Files.writeString(home.resolve("in"), "a;b\nc").toString();
    hadoop.configuration().set("textinputformat.record.delimiter", ";");
    Source source = Sources.text(hadoop, file, 1);
    hadoop.configuration().unset("textinputformat.record.delimiter");

    assertThat(application.strings(source)).containsExactly("a", "b\nc");
  }

  @Test
  void settingsReachHadoopAndTheSafeCommitterIsTheDefault() {
    String version = "mapreduce.fileoutputcommitter.algorithm.version";

    assertThat(new JobConf(hadoop.configuration()).get(version)).isEqualTo("1");
    assertThat(new Application("spark.hadoop." + version, "2").hadoop.configuration().get(version))
        .isEqualTo("2");
  }

  @Test
  void objectFilesHoldArraysOfTenJavaSerializedRecords() throws IOException {
    List<Object> records = new ArrayList<>(Application.numbered("record ", 12));
    records.set(3, null);
    application.save(Sinks.objectFile(hadoop, home + "/out"), records, List.of());

    assertThat(application.records(Sources.objectFile(hadoop, home + "/out", 3)))
        .isEqualTo(records);
    Tuple2<?, ?> first =
        (Tuple2<?, ?>) application.records(Sources.sequenceFile(hadoop, home + "/out", 1)).get(0);
    assertThat(first._1()).isEqualTo(NullWritable.get());
    assertThat(
            (Object[])
                Closures.deserialize(
                    ((BytesWritable) first._2()).copyBytes(), getClass().getClassLoader()))
        .hasSize(10);
  }

  @Test
  void anObjectThatTheApplicationReusesIsSavedAsItWasEachTime() throws IOException {
    Sink sink = Sinks.objectFile(hadoop, home + "/out");
    StringBuilder reused = new StringBuilder();
    Iterator<Object> records = Stream.of("a", "b", "c").<Object>map(reused::append).iterator();
    sink.open();
    sink.commit(List.of(sink.write(records, application.attempt(0))));

    assertThat(application.strings(Sources.objectFile(hadoop, home + "/out", 1)))
        .containsExactly("a", "ab", "abc");
  }

  @Test
  void anEmptyFileIsAWholeFileToo() throws IOException {
    Path file = Files.createFile(home.resolve("empty"));

    assertThat(application.records(Sources.wholeTextFiles(hadoop, home.toString(), 2)))
        .containsExactly(new Tuple2<>("file:" + file, ""));
  }

  @Test
  void objectFilesOfPrimitiveArraysAreRead() throws IOException {
    Object pair = new Tuple2<>(null, Closures.serialize(new int[] {4, 5}));
    application.save(Sinks.sequenceFile(hadoop, home + "/out", null), List.of(pair));

    assertThat(application.records(Sources.objectFile(hadoop, home + "/out", 1)))
        .containsExactly(4, 5);
  }

  @Test
  void plainValuesBecomeWritablesAndOthersAreRefused() throws IOException {
    application.save(
        Sinks.sequenceFile(hadoop, home + "/out", SnappyCodec.class),
        List.of(),
        List.of(new Tuple2<>("k", 7L)));

    assertThat(application.records(Sources.sequenceFile(hadoop, home + "/out", 1)))
        .containsExactly(new Tuple2<>(new Text("k"), new LongWritable(7)));
    assertThatThrownBy(() -> application.records(Sources.objectFile(hadoop, home + "/out", 1)))
        .hasMessageContainingAll("part-00001", "object file");
    assertThatThrownBy(
            () ->
                application.save(
                    Sinks.sequenceFile(hadoop, home + "/bad", null),
                    List.of(new Tuple2<>("k", Duration.ZERO))))
        .hasMessageContaining("java.time.Duration");
  }

  @Test
  void filesThatAFormatNamesAreMergedFromAllPartitions() throws IOException {
    application.save(
        byKey("out"),
        List.of(new Tuple2<>("x/0", "a")),
        List.of(new Tuple2<>("x/1", "b")),
        List.of());

    assertThat(application.lines(home + "/out/x", 1)).containsExactly("x/0\ta", "x/1\tb");
  }

  @Test
  void twoPartitionsThatWriteOneFileFailRatherThanLoseRows() {
    assertThatThrownBy(
            () ->
                application.save(
                    byKey("out"),
                    List.of(new Tuple2<>("x/0", "a")),
                    List.of(new Tuple2<>("x/0", "b"))))
        .hasMessageContainingAll("Several partitions", "out/x/0");
  }

  @Test
  void anotherCommitterCommitsOnlyTheAttemptWithTheRightAndIsUndoneOnFailure() throws IOException {
    Configuration job = hadoop.configuration();
    List<Object> denied = List.of(new Tuple2<>("denied", null));
    for (String name : List.of("kept", "failed")) {
      Sink sink =
          Sinks.newApi(
              hadoop,
              FormatJobs.writingNew(
                  job, home + "/" + name, Text.class, Text.class, WithOwnCommitter.class));
      sink.open();
      String receipt = application.write(sink, 0, List.of(new Tuple2<>("a", null)));
      assertThatThrownBy(
              () -> sink.write(denied.iterator(), application.attempt(0).withoutCommitRight()))
          .isInstanceOf(CommitDeniedException.class);
      assertThat(sink.allowsRewrite()).isFalse();
      if (name.equals("kept")) {
        sink.commit(List.of(receipt));
      } else {
        sink.abort();
      }
    }

    assertThat(Application.names(home)).containsExactly("kept");
    assertThat(Application.names(home.resolve("kept"))).containsExactly("_SUCCESS", "part-r-00000");
    assertThat(application.lines(home + "/kept", 1)).containsExactly("a");
  }

  @Test
  void theConfigurationCanAskForCompressedText() throws IOException {
    hadoop.configuration().set("mapred.output.compress", "true");
    hadoop
        .configuration()
        .set("mapreduce.output.fileoutputformat.compress.codec", GzipCodec.class.getName());
    application.save(application.textSink(home.resolve("out")), List.of("a"));

    assertThat(Application.names(home.resolve("out"))).containsExactly("_SUCCESS", "part-00000.gz");
  }

  @Test
  void wholeFilesShareAsManyPartitionsAsAskedFor() throws IOException {
    for (String name : List.of("a", "b", "c", "d")) {
      Files.writeString(home.resolve(name), name + "\r\n");
    }

    assertThat(application.partitions(Sources.wholeTextFiles(hadoop, home.toString(), 2)))
        .hasSize(2)
        .first()
        .isEqualTo(
            List.of(
                new Tuple2<>("file:" + home + "/a", "a\r\n"),
                new Tuple2<>("file:" + home + "/b", "b\r\n")));
    Tuple2<?, ?> pair =
        (Tuple2<?, ?>)
            application
                .records(Sources.binaryFiles(hadoop, home + "/c", 1, handle -> handle))
                .get(0);
    try (InputStream in = Application.ship((FileHandle) pair._2(), FileHandle.class).open()) {
      assertThat(in).hasContent("c\r\n");
    }
  }

  @Test
  void fixedLengthRecordsAreNeverSplitAndAPartialOneFails() throws IOException {
    hadoop.configuration().setInt("mapreduce.input.fileinputformat.split.maxsize", 7);
    String file = Files.writeString(home.resolve("in"), "aaabbbcccdddeee").toString();

    assertThat(application.partitions(Sources.binaryRecords(hadoop, file, 3)))
        .extracting(List::size)
        .containsExactly(2, 2, 1);
    assertThatThrownBy(() -> application.records(Sources.binaryRecords(hadoop, file, 4)))
        .hasMessageContainingAll(file, "at byte 12 has 3 of 4 bytes");
  }

  private Sink byKey(String folder) {
    return Sinks.oldApi(
        hadoop,
        FormatJobs.writingOld(
            hadoop.configuration(),
            home + "/" + folder,
            Text.class,
            Text.class,
            ByKey.class,
            null));
  }

  static final class WithOwnCommitter extends TextOutputFormat<Object, Object> {
    @Override
    public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task)
        throws IOException {
      return new FileOutputCommitter(getOutputPath(task), task) {};
    }
  }

  static final class ByKey extends MultipleTextOutputFormat<String, String> {
    @Override
    protected String generateFileNameForKeyValue(String key, String value, String name) {
      return key;
    }
  }

  /** A format without files, whose reader changes one list again and again. */
  static final class Counting extends InputFormat<Integer, List<Integer>> {
    @Override
    public List<InputSplit> getSplits(JobContext job) {
      return List.of(new Somewhere());
    }

    @Override
    public RecordReader<Integer, List<Integer>> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      List<Integer> numbers = new ArrayList<>();
      return new RecordReader<>() {
        @Override
        public void initialize(InputSplit split, TaskAttemptContext task) {}

        @Override
        public boolean nextKeyValue() {
          return numbers.size() < 3 && numbers.add(numbers.size() + 1);
        }

        @Override
        public Integer getCurrentKey() {
          return numbers.size();
        }

        @Override
        public List<Integer> getCurrentValue() {
          return numbers;
        }

        @Override
        public float getProgress() {
          return 0;
        }

        @Override
        public void close() {}
      };
    }
  }

  /** Counts anew for each file. */
  static final class Combined extends CombineFileInputFormat<Integer, List<Integer>> {
    @Override
    public RecordReader<Integer, List<Integer>> createRecordReader(
        InputSplit split, TaskAttemptContext task) throws IOException {
      return new CombineFileRecordReader<>((CombineFileSplit) split, task, OneFile.class);
    }
  }

  static final class OneFile extends RecordReader<Integer, List<Integer>> {
    private final RecordReader<Integer, List<Integer>> counting;

    OneFile(CombineFileSplit split, TaskAttemptContext task, Integer file) {
      counting = new Counting().createRecordReader(split, task);
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      return counting.nextKeyValue();
    }

    @Override
    public Integer getCurrentKey() throws IOException, InterruptedException {
      return counting.getCurrentKey();
    }

    @Override
    public List<Integer> getCurrentValue() throws IOException, InterruptedException {
      return counting.getCurrentValue();
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void close() {}
  }

  static final class Somewhere extends InputSplit implements Serializable {
    @Override
    public long getLength() {
      return 0;
    }

    @Override
    public String[] getLocations() {
      return new String[] {"localhost", "near"};
    }
  }
}
