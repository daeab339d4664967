package bulti.integration.rowfiles;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.RealSpark;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of rows pass both ways between Bulti and Spark SQL, and awkward ones read alike. */
@Tag("reference")
class RowFilesTest {
  private static final String MASTER = "local[1]";

  @TempDir static Path folder;
  private static Path jar;
  private static List<String> onSpark;
  private static final List<String> ON_BULTI = new ArrayList<>();

  /** Each engine reads what the other wrote. */
  @BeforeAll
  static void runOnBoth() throws Exception {
    jar = RealSpark.compile(FileSurvey.class, folder);
    Path bultis = folder.resolve("bulti");
    Path sparks = folder.resolve("spark");
    runOnBulti("write", bultis, "survey", folder.resolve("first"));
    try (Run run =
        RealSpark.start(
            List.of(jar),
            Map.of("spark.master", MASTER, "spark.ui.enabled", "false"),
            FileSurvey.class.getName(),
            "write",
            sparks,
            "old",
            folder.resolve("old"),
            "read",
            bultis,
            "survey",
            folder.resolve("second"))) {
      onSpark = run.succeeded().stdout().lines().toList();
    }
    runOnBulti("read", sparks);
  }

  @Test
  void eachEngineReadsTheSameRowsFromTheOthersFiles() {
    assertAlike("read", 2800);
  }

  @Test
  void filesAndFoldersHaveSparksNames() {
    assertAlike("name", 25);
  }

  @Test
  void csvAndJsonAreWrittenLetterForLetterAsSparkWritesThem() {
    assertAlike("saved", 450);
  }

  @Test
  void awkwardTextGivesSparksSchemaAndRows() {
    assertAlike("awkward", AwkwardText.all().size());
  }

  @Test
  void partitionFoldersGiveSparksColumns() {
    assertAlike("folders", 15);
  }

  private static void assertAlike(String kind, int least) {
    assertThat(lines(ON_BULTI, kind))
        .hasSizeGreaterThanOrEqualTo(least)
        .containsExactlyElementsOf(lines(onSpark, kind));
  }

  private static List<String> lines(List<String> output, String kind) {
    return output.stream().filter(line -> line.startsWith(kind + " ")).toList();
  }

  private static void runOnBulti(Object... arguments) throws Exception {
    try (Run run =
        Submit.plain()
            .flags("--master", MASTER, "--class", FileSurvey.class.getName(), jar)
            .flags(arguments)
            .start()) {
      ON_BULTI.addAll(run.succeeded().stdout().lines().toList());
    }
  }
}
