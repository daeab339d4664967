package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Source;
import bulti.core.plan.Split;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapred.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Every reader, on either store, treats odd names and files that change alike. */
@ParameterizedClass
@EnumSource(AwkwardFilesTest.Reader.class)
class AwkwardFilesTest {
  private final Reader reader;
  private Application application;
  @TempDir Path home;

  enum Reader {
    TEXT,
    TEXT_THROUGH_HADOOP,
    WHOLE_TEXT,
    BINARY_FILES,
    OLD_API,
    NEW_API
  }

  AwkwardFilesTest(Reader reader) {
    this.reader = reader;
    this.application = Application.through(reader != Reader.TEXT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "data[1].txt",
        "Doe, Jo, Jr.txt",
        "10:30.log",
        "{a}.txt",
        "a[.txt",
        "a\\b",
        "50%25"
      })
  void aPathThatExistsMeansItself(String name) throws IOException {
    Path other = put("data1.txt", "other");
    Path file = put(name, "wanted");
    put("in/" + name + "/" + name, "wanted");

    assertThat(read(file)).containsExactly("wanted");
    assertThat(read(other + "," + file + "," + other))
        .containsExactlyInAnyOrder("other", "wanted", "other");
    assertThat(read(home + "/in/" + name)).containsExactly("wanted");
    assertThat(read(home + "/in/" + name + "/*")).containsExactly("wanted");
    assertThat(read(home + "/i?/*/*")).containsExactly("wanted");
  }

  @Test
  void bracketsAreStillAGlobWhereNoFileHasThem() throws IOException {
    put("data1.txt", "one");
    put("data2.txt", "two");

    assertThat(read(home + "/data[13].txt")).containsExactly("one");
    assertThat(read(home + "/{data2,data3}.txt")).containsExactly("two");
    assertThatThrownBy(() -> read(home + "/data[3].txt")).hasMessageContaining("matches 0 files");
  }

  @Test
  void theUriOfAPathNamesIt() throws IOException {
    assertThat(read(put("my rows [1].txt", "wanted").toUri())).containsExactly("wanted");
  }

  @Test
  void aFileThatIsBeingCopiedIsLeftOutUnlessNamed() throws IOException {
    put("in/a.txt", "one");
    Path copy = put("in/b.txt._COPYING_", "tw");

    assertThat(read(home + "/in")).containsExactly("one");
    assertThat(read(home + "/in/*.txt*")).containsExactly("one");
    assertThat(read(copy)).containsExactly("tw");
  }

  @Test
  void onlyReadersOfWholeFilesPassOverAFolderWithinAFolder() throws IOException {
    put("in/a", "one");
    put("in/more/b", "two");

    if (readsWholeFiles()) {
      assertThat(read(home + "/in")).containsExactly("one");
    } else {
      assertThatThrownBy(() -> read(home + "/in")).hasMessageContaining("in/more");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  @EnabledIfSystemProperty(named = "sun.jnu.encoding", matches = "UTF-8")
  void aNameInAnotherCharsetIsNotPassedOver() throws IOException {
    Path folder = put("in/a", "one").getParent();
    Files.writeString(Path.of(URI.create(folder.toUri() + "Z%FCrich")), "two");

    for (String path : List.of("/in", "/in/*")) {
      assertThatThrownBy(() -> read(home + path)).hasMessageContainingAll("rich", "charset");
    }
  }

  @Test
  void aDanglingLinkIsNamedWithItsTarget() throws IOException {
    Files.createSymbolicLink(put("in/a", "one").resolveSibling("b"), put("target", "two"));
    Files.createSymbolicLink(home.resolve("in/.lock"), home.resolve("nowhere"));
    assertThat(read(home + "/in")).containsExactly("one", "two");

    Files.delete(home.resolve("target"));
    for (String path : List.of("/in", "/in/*", "/in/b")) {
      assertThatThrownBy(() -> read(home + path))
          .hasMessageContaining("in/b is a link to " + home + "/target, which does not exist");
    }
  }

  @Test
  void ignoringAMissingPathKeepsTheOthers() throws IOException {
    application = new Application("spark.files.ignoreMissingFiles", "true");

    assertThat(read(home + "/gone," + put("a", "one"))).containsExactly("one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"two\n", "", "much longer\n"})
  void aStaleChecksumFileIsNamed(String edited) throws IOException {
    Application writer = Application.through(true);
    writer.save(writer.textSink(home.resolve("out")), List.of("one"));
    put("out/part-00000", edited + "x".repeat(edited.length() == 4 ? 0 : 600));

    assertThatThrownBy(() -> read(home + "/out"))
        .hasMessageContainingAll(home + "/out/.part-00000.crc", "delete");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileThatWasReplacedAfterListingIsNotReadInPart(boolean inPlace) throws IOException {
    Path file = put("rates", "old row\n".repeat(1000));
    Source source = source(file);
    List<? extends Split> splits = source.splits();
    if (inPlace) {
      put("rates", "a newer row\n".repeat(5000));
    } else {
      Files.move(
          put(".next", "a newer row\n".repeat(5000)), file, StandardCopyOption.REPLACE_EXISTING);
    }

    if (readsWholeFiles()) {
      assertThat(read(source, splits)).hasSize(5000);
    } else {
      assertThatThrownBy(() -> read(source, splits))
          .hasMessageContainingAll("rates", "replaced", "from 8000 to 60000 bytes");
    }
  }

  @Test
  void aFileThatGrowsAfterListingIsStillRead() throws IOException {
    List<String> lines = Application.numbered("line ", 2000);
    Path file = Files.write(home.resolve("log"), lines.subList(0, 1000));
    Source source = source(file);
    List<? extends Split> splits = source.splits();
    Files.write(file, lines.subList(1000, 2000), StandardOpenOption.APPEND);

    int expected =
        switch (reader) {
          case TEXT, TEXT_THROUGH_HADOOP -> 1000;
          case OLD_API, NEW_API -> 1001; // Hadoop's reader takes the line at a split's end.
          case WHOLE_TEXT, BINARY_FILES -> 2000;
        };
    assertThat(read(source, splits)).isEqualTo(lines.subList(0, expected));
  }

  private boolean readsWholeFiles() {
    return reader == Reader.WHOLE_TEXT || reader == Reader.BINARY_FILES;
  }

  private Source source(Object input) {
    HadoopSetup hadoop = application.hadoop;
    String paths = input.toString();
    return switch (reader) {
      case TEXT, TEXT_THROUGH_HADOOP -> Sources.text(hadoop, paths, 2);
      case WHOLE_TEXT -> Sources.wholeTextFiles(hadoop, paths, 1);
      case BINARY_FILES -> Sources.binaryFiles(hadoop, paths, 1, handle -> handle);
      case OLD_API -> Sources.oldApiFile(hadoop, paths, TextInputFormat.class, 2);
      case NEW_API ->
          Sources.newApiFile(
              hadoop,
              hadoop.configuration(),
              paths,
              org.apache.hadoop.mapreduce.lib.input.TextInputFormat.class);
    };
  }

  private List<String> read(Object input) throws IOException {
    Source source = source(input);
    return read(source, source.splits());
  }

  private List<String> read(Source source, List<? extends Split> splits) throws IOException {
    List<Object> records = new ArrayList<>();
    for (Split split : splits) {
      try (Attempt attempt = application.attempt(0)) {
        source.read(Application.ship(split, Split.class), attempt).forEachRemaining(records::add);
      }
    }
    List<String> lines = new ArrayList<>();
    for (Object record : records) {
      Object value = record instanceof Tuple2<?, ?> pair ? pair._2() : record;
      if (value instanceof FileHandle file) {
        try (InputStream in = file.open()) {
          value = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
      }
      String.valueOf(value).lines().forEach(lines::add);
    }
    return lines;
  }

  private Path put(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), text);
  }
}
