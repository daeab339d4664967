package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Source;
import bulti.core.plan.Split;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.mapred.InvalidInputException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's view of local files and Hadoop's must be the same. */
@ParameterizedClass(name = "through Hadoop: {0}")
@ValueSource(booleans = {false, true})
class InputFilesTest {
  private final Application application;
  @TempDir Path home;

  InputFilesTest(boolean hadoop) {
    application = Application.through(hadoop);
  }

  @BeforeEach
  void writeFiles() throws IOException {
    for (String name :
        List.of(
            "in/b.txt", "in/a.txt", "in/c d%20.csv", "in/_hidden", "in/.hidden", "more/e.txt")) {
      Files.createDirectories(home.resolve(name).getParent());
      Files.writeString(home.resolve(name), name + "\n");
    }
    Files.createFile(home.resolve("in/empty"));
  }

  @Test
  void aFolderIsReadInOrderOfNameWithoutHiddenOrEmptyFiles() throws IOException {
    assertThat(application.partitions(Sources.text(application.hadoop, home + "/in/", 1)))
        .containsExactly(List.of("in/a.txt"), List.of("in/b.txt"), List.of("in/c d%20.csv"));
  }

  @Test
  void globsAndListsNameFilesAndFolders() throws IOException {
    assertThat(application.lines(home + "/*/?.txt", 1))
        .containsExactly("in/a.txt", "in/b.txt", "more/e.txt");
    assertThat(application.lines(home + "/m*,file://" + home + "/more/../in/a.txt", 1))
        .containsExactly("more/e.txt", "in/a.txt");
    assertThat(application.lines(home + "/in/{b,c}*,file:" + home + "/in/[a].txt", 1))
        .containsExactly("in/b.txt", "in/c d%20.csv", "in/a.txt");
    assertThat(application.lines(home + "/*/e.txt", 1)).containsExactly("more/e.txt");
    assertThat(application.lines(home + "/in/*", 1)).hasSize(3);
  }

  @Test
  void everyMissingPathIsNamed() {
    assertThatThrownBy(() -> application.lines(home + "/gone," + home + "/in/*.json", 1))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("does not exist: file:" + home + "/gone")
        .hasMessageContaining("in/*.json matches 0 files");
  }

  @Test
  void aHiddenFileNamedOutrightIsExplained() {
    assertThatThrownBy(() -> application.lines(home + "/in/_hidden", 1))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("begin with _ or .");
  }

  @Test
  void foldersWithinFoldersAreReadOnlyOnRequest() throws IOException {
    assertThatThrownBy(() -> application.lines(home, 1))
        .hasMessageContaining("input.dir.recursive");

    application
        .hadoop
        .configuration()
        .set("mapreduce.input.fileinputformat.input.dir.recursive", "true");
    assertThat(application.lines(home, 1)).hasSize(4);
  }

  @Test
  void aFileThatVanishesOrShrinksAfterListingFailsTheTask() throws IOException {
    Source source = Sources.text(application.hadoop, home + "/in", 1);
    List<? extends Split> splits = source.splits();
    Files.delete(home.resolve("in/a.txt"));
    Files.writeString(home.resolve("in/b.txt"), "in\n");

    assertThatThrownBy(() -> source.read(splits.get(0), application.attempt(0)).hasNext())
        .isInstanceOf(FileNotFoundException.class)
        .hasMessageContaining("a.txt");
    assertThatThrownBy(
            () -> source.read(splits.get(1), application.attempt(1)).forEachRemaining(line -> {}))
        .hasMessageContainingAll("b.txt", "cut short");
  }

  @Test
  void hadoopsChecksumsAreVerifiedAndTheFileStays() throws IOException {
    Application writer = Application.through(true);
    List<String> lines = Application.numbered("line ", 40_000);
    writer.save(writer.textSink(home.resolve("out")), lines);
    Path part = home.resolve("out/part-00000");
    assertThat(home.resolve("out/.part-00000.crc")).exists();
    assertThat(application.lines(part, 7)).isEqualTo(lines);

    byte[] bytes = Files.readAllBytes(part);
    bytes[300_000]++;
    Files.write(part, bytes);
    assertThatThrownBy(() -> application.lines(part, 7))
        .hasMessageContainingAll("part-00000", "hecksum");
    assertThat(part).exists();
  }

  @Test
  void aCancelledTaskStopsReading() throws IOException {
    Path file = Files.write(home.resolve("long"), Application.numbered("line ", 100_000));
    Source source = Sources.text(application.hadoop, file.toString(), 1);
    try (Attempt attempt = application.attempt(0)) {
      Iterator<?> lines = source.read(source.splits().get(0), attempt);

      assertThatThrownBy(() -> lines.forEachRemaining(line -> attempt.cancel()))
          .isInstanceOf(CancellationException.class);
      assertThat(attempt.metrics().inputRecords).isLessThan(50_000);
    }
  }

  @Test
  void tasksCountWhatTheyRead() throws IOException {
    Source source = Sources.text(application.hadoop, home + "/more", 1);
    Attempt attempt = application.attempt(0);
    source.read(source.splits().get(0), attempt).forEachRemaining(line -> {});

    assertThat(attempt.metrics().inputBytes).isEqualTo("more/e.txt\n".length());
    assertThat(attempt.metrics().inputRecords).isEqualTo(1);
  }
}
