package bulti.submit.options;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingSourcesTest {
  private static final String KEY = "spark.executor.memory";

  @TempDir Path folder;

  @Test
  void eachSourceBeatsThoseBeneathIt() throws IOException {
    List<String> words = new ArrayList<>();
    assertThat(merge(words)).containsEntry(KEY, "variable");
    file("spark-defaults.conf", KEY + " defaults");
    assertThat(merge(words)).containsEntry(KEY, "defaults");
    // Each stronger flag goes first, to show that the order on the line does not matter.
    words.addAll(0, List.of("--properties-file", file("a", KEY + "=file")));
    assertThat(merge(words)).containsEntry(KEY, "file");
    words.addAll(0, List.of("--extra-properties-file", file("c", KEY + "=last extra")));
    words.addAll(0, List.of("--extra-properties-file", file("b", KEY + "=first extra")));
    assertThat(merge(words)).containsEntry(KEY, "last extra");
    words.addAll(0, List.of("-c", KEY + "=conf"));
    assertThat(merge(words)).containsEntry(KEY, "conf");
    words.add(0, "--executor-memory=flag");
    assertThat(merge(words)).containsEntry(KEY, "flag");
  }

  @Test
  void aPropertiesFileReplacesTheDefaultsUnlessTheyAreAskedFor() throws IOException {
    file("spark-defaults.conf", "spark.a 1");
    String chosen = file("chosen", "spark.b 2");
    assertThat(merge(List.of("--properties-file", chosen))).doesNotContainKey("spark.a");
    assertThat(merge(List.of("--properties-file", chosen, "--load-spark-defaults")))
        .containsEntry("spark.a", "1")
        .containsEntry("spark.b", "2");
  }

  @Test
  void filesAreReadAsEditorsSaveThem() throws IOException {
    file("spark-defaults.conf", "\uFEFFspark.a  불티 \t\r\nspark.b=\\n\r\n");
    assertThat(merge(List.of())).containsEntry("spark.a", "불티").containsEntry("spark.b", "\n");
  }

  @Test
  void aFileThatIsMissingOrNotUtf8IsNamed() throws IOException {
    assertThatThrownBy(() -> merge(List.of("--properties-file", "gone.conf")))
        .hasMessage("The properties file gone.conf does not exist.");
    Files.writeString(folder.resolve("spark-defaults.conf"), "spark.a é", ISO_8859_1);
    assertThatThrownBy(() -> merge(List.of()))
        .hasMessageEndingWith("spark-defaults.conf is not UTF-8.");
  }

  @Test
  void keysOutsideSparkAreDroppedAndReported() {
    SettingSources.Merged merged =
        SettingSources.merge(
            CommandLine.parse(List.of("--conf=a=b", "--conf=spark.c=d=e")),
            Map.of(),
            new Properties());
    assertThat(merged.dropped()).containsExactly("a");
    assertThat(merged.settings().values())
        .containsEntry("spark.c", "d=e")
        .containsEntry("spark.master", "local[*]")
        .doesNotContainKey("a");
  }

  private Map<String, String> merge(List<String> words) {
    Map<String, String> environment =
        Map.of("SPARK_CONF_DIR", folder.toString(), "SPARK_EXECUTOR_MEMORY", "variable");
    return SettingSources.merge(CommandLine.parse(words), environment, new Properties())
        .settings()
        .values();
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
