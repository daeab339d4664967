package bulti.io.text;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import bulti.io.Attempt;
import bulti.io.read.FileRange;
import bulti.io.store.ForklessFileSystem;
import bulti.io.store.LocalStore;
import bulti.io.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

class LineReaderTest {
  private static final Store STORE = new LocalStore();

  private Path file;

  @BeforeProperty
  void createFile() throws IOException {
    file = Files.createTempFile("lines", ".txt");
  }

  @AfterProperty
  void deleteFile() throws IOException {
    Files.delete(file);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "\n",
            "\r",
            "\r\n",
            "a",
            "\t",
            "\u000b",
            "é",
            "불",
            "🔥",
            "\uFEFF",
            "\uFFFD",
            "|",
            "||",
            "<>",
            "<",
            "a longer run of letters")
        .list()
        .ofMaxSize(40)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<String> plainDelimiters() {
    return Arbitraries.of("", "", "", "|", "<>", "\r\n");
  }

  @Provide
  Arbitrary<String> selfOverlappingDelimiters() {
    return Arbitraries.of("||", "|||", "\n\n", "|a|", "aa");
  }

  @Property(tries = 600, seed = "1")
  void splitsAndLinesAreHadoops(
      @ForAll("texts") String text,
      @ForAll("plainDelimiters") String delimiter,
      @ForAll @IntRange(min = 1, max = 30) int partitions,
      @ForAll @IntRange(min = 1, max = 200) int bufferBytes,
      @ForAll boolean pushed)
      throws IOException {
    Files.writeString(file, text);

    assertThat(read(delimiter, partitions, bufferBytes, pushed))
        .containsExactlyEntriesOf(readWithHadoop(delimiter, partitions));
  }

  @Property(tries = 600, seed = "2")
  void aDelimiterThatOverlapsItselfCutsTheSameRecordsInAnyPartitions(
      @ForAll("texts") String text,
      @ForAll("selfOverlappingDelimiters") String delimiter,
      @ForAll @IntRange(min = 1, max = 60) int partitions,
      @ForAll @IntRange(min = 1, max = 200) int bufferBytes)
      throws IOException {
    Files.writeString(file, "x" + text + delimiter.repeat(3) + "y");

    assertThat(
            read(delimiter, partitions, bufferBytes, true).values().stream().flatMap(List::stream))
        .containsExactly(Files.readString(file).split(Pattern.quote(delimiter), -1));
  }

  @Property(tries = 4, seed = "3")
  void aLongRunOfDelimitersIsCutFromItsStart(@ForAll @IntRange(min = 2, max = 9) int partitions)
      throws IOException {
    Files.writeString(file, "x" + "|".repeat(30_001) + "y");

    assertThat(read("||", partitions, 100, true).values().stream().flatMap(List::stream))
        .hasSize(15_001)
        .endsWith("|y");
  }

  private Map<String, List<String>> read(
      String delimiter, int partitions, int bufferBytes, boolean pushed) throws IOException {
    TextRules rules = new TextRules(Settings.DEFAULTS, delimiter);
    Map<String, List<String>> found = new LinkedHashMap<>();
    for (FileRange range :
        new TextSource(STORE, file.toString(), partitions, Settings.DEFAULTS).splits()) {
      List<String> lines = new ArrayList<>();
      try (Attempt attempt = new Attempt(Settings.DEFAULTS, 0)) {
        LineReader reader = new LineReader(STORE, null, range, rules, bufferBytes, attempt);
        while (!pushed && reader.hasNext()) {
          lines.add(reader.next());
        }
        reader.forEachRemaining(lines::add);
        assertThat(attempt.metrics().inputRecords).isEqualTo(lines.size());
      }
      found.put(range.toString(), lines);
    }
    return found;
  }

  private Map<String, List<String>> readWithHadoop(String delimiter, int partitions)
      throws IOException {
    JobConf job = new JobConf(false);
    job.set("fs.file.impl", ForklessFileSystem.class.getName());
    if (!delimiter.isEmpty()) {
      job.set("textinputformat.record.delimiter", delimiter);
    }
    FileInputFormat.setInputPaths(job, file.toString());
    TextInputFormat format = new TextInputFormat();
    format.configure(job);
    Map<String, List<String>> found = new LinkedHashMap<>();
    for (InputSplit split : format.getSplits(job, partitions)) {
      List<String> lines = new ArrayList<>();
      try (RecordReader<LongWritable, Text> reader =
          format.getRecordReader(split, job, Reporter.NULL)) {
        for (Text line = new Text(); reader.next(new LongWritable(), line); ) {
          lines.add(line.toString());
        }
      }
      if (split.getLength() > 0) {
        found.put(((FileSplit) split).toString(), lines);
      }
    }
    return found;
  }
}
