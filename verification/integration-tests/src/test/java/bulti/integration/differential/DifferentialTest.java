package bulti.integration.differential;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.RealSpark;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One jar, compiled against Apache Spark, behaves the same on Spark and on Bulti. */
@Tag("reference")
class DifferentialTest {
  private static final String MASTER = "local[2]";

  /** What Spark's Java classes have and Bulti lacks. docs/not-included.md lists each. */
  private static final Pattern NOT_INCLUDED =
      Pattern.compile("org/apache/spark/resource/| resources\\(");

  @TempDir static Path folder;

  private static Path jar;
  private static List<String> onSpark;
  private static List<String> onBulti;

  /** Bulti writes files, Spark reads them and writes its own, and Bulti reads those. */
  @BeforeAll
  static void runOnBoth() throws Exception {
    jar = RealSpark.compile(Survey.class, folder);
    Path bultis = folder.resolve("bulti");
    Path sparks = folder.resolve("spark");
    runOnBulti("write", bultis);
    Map<String, String> settings = Map.of("spark.master", MASTER, "spark.ui.enabled", "false");
    try (Run run =
        RealSpark.start(
            List.of(jar),
            settings,
            Survey.class.getName(),
            "write",
            sparks,
            "read",
            bultis,
            "survey",
            "")) {
      onSpark = run.succeeded().stdout().lines().toList();
    }
    onBulti = runOnBulti("read", sparks, "survey", "");
  }

  @Test
  void operatorsGiveSparksResults() {
    assertThat(lines(onBulti, "result"))
        .hasSizeGreaterThan(70)
        .containsExactlyElementsOf(lines(onSpark, "result"));
  }

  @Test
  void randomChainsHaveSparksPartitionsAndPartitioners() {
    assertThat(lines(onBulti, "chain"))
        .hasSize(Survey.CHAINS)
        .containsExactlyElementsOf(lines(onSpark, "chain"));
  }

  @Test
  void misuseThrowsSparksExceptionClasses() {
    assertThat(lines(onBulti, "misuse"))
        .hasSizeGreaterThan(15)
        .noneMatch(line -> line.endsWith("nothing"))
        .containsExactlyElementsOf(lines(onSpark, "misuse"));
  }

  @Test
  void objectFilesAndSequenceFilesPassBothWays() {
    assertThat(lines(onBulti, "file"))
        .containsExactlyElementsOf(lines(onSpark, "file"))
        .containsExactly(
            "file objects: [Reading[place=p0, level=0.0], Reading[place=p1, level=0.5], null]",
            "file joined: [(0,(0,Optional[a])), (1,(1,Optional.empty))]",
            "file doubles: [-0.0, 1.5, NaN]",
            "file many: 2500 3123750",
            "file sequence: [(불0,0), (불1,1), (불2,2)]",
            "file deflated: [(불0,0), (불1,1), (불2,2)]");
  }

  @Test
  void everyMemberOfSparksJavaClassesLinks() {
    assertThat(lines(onBulti, "member"))
        .containsAll(
            lines(onSpark, "member").stream().filter(NOT_INCLUDED.asPredicate().negate()).toList())
        .hasSizeGreaterThan(500);
  }

  private static List<String> lines(List<String> output, String kind) {
    return output.stream().filter(line -> line.startsWith(kind + " ")).toList();
  }

  private static List<String> runOnBulti(Object... arguments) throws Exception {
    try (Run run =
        Submit.plain()
            .flags("--master", MASTER, "--class", Survey.class.getName(), jar)
            .flags(arguments)
            .start()) {
      return run.succeeded().stdout().lines().toList();
    }
  }
}
