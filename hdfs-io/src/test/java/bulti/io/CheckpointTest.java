package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class CheckpointTest {
  private static final List<Object> RECORDS = Arrays.asList("a", null, new Tuple2<>(1, 2L));

  private final Application application = new Application();
  @TempDir Path home;
  private Path folder;

  @BeforeEach
  void save() throws IOException {
    folder = home.resolve("checkpoint");
    application.save(
        Sinks.checkpoint(application.hadoop, folder.toString()), RECORDS, List.of(), List.of(3));
  }

  @Test
  void partitionsComeBackAsTheyWereWritten() throws IOException {
    assertThat(read()).containsExactly(RECORDS, List.of(), List.of(3));
  }

  @Test
  void aPartCutAnywhereFailsEvenIfCorruptFilesAreIgnored() throws IOException {
    Application lenient = new Application("spark.files.ignoreCorruptFiles", "true");
    Path part = folder.resolve("part-00000");
    byte[] bytes = Files.readAllBytes(part);
    for (int length = 0; length < bytes.length; length++) {
      Files.write(part, Arrays.copyOf(bytes, length));
      assertThatThrownBy(
              () -> lenient.records(Sources.checkpoint(lenient.hadoop, folder.toString())))
          .hasMessageContaining("part-00000");
    }
  }

  @Test
  void aLaterVersionIsNamed() throws IOException {
    Path part = folder.resolve("part-00000");
    byte[] bytes = Files.readAllBytes(part);
    bytes[11] = 2;
    Files.write(part, bytes);

    assertThatThrownBy(this::read).hasMessageContaining("version 2");
  }

  @Test
  void aMissingPartIsNamed() throws IOException {
    for (String name : List.of("part-00002", "part-00001")) {
      Path away = Files.move(folder.resolve(name), home.resolve(name));
      assertThatThrownBy(this::read).hasMessageContaining("lacks " + name);
      Files.move(away, folder.resolve(name));
    }
  }

  private List<List<Object>> read() throws IOException {
    return application.partitions(Sources.checkpoint(application.hadoop, folder.toString()));
  }
}
