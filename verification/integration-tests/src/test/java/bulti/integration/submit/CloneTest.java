package bulti.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bulti.integration.harness.OtherJava;
import bulti.integration.harness.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A newcomer's first command, in a clone of the last commit. */
@Tag("slow")
class CloneTest {
  private static final String COMMAND =
      "bin/with-cluster bin/run-example --master yarn WordCount LICENSE";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void theReadmesJobBuildsAndRunsWithoutAWarning(int release) throws Exception {
    Path checkout = Path.of("../..").toRealPath();
    assumeTrue(Files.exists(checkout.resolve(".git")), "the sources are not in a repository");
    assertThat(checkout.resolve("README.md")).content().contains(COMMAND);
    ProcessBuilder builder =
        new ProcessBuilder(
            "sh",
            "-c",
            "git clone -q \"file://$0\" \"$1\" && cd \"$1\" && exec " + COMMAND,
            checkout.toString(),
            folder.resolve("bulti").toString());
    builder.environment().put("JAVA_HOME", OtherJava.home(release).toString());
    builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());

    try (Run run = new Run(builder, null).succeeded()) {
      assertThat(run.stdout().lines().map(String::strip))
          .hasSize(10)
          .startsWith("100 the", "69 or", "67 of");
      assertThat(run.stderr()).contains("has SUCCEEDED").doesNotContainIgnoringCase("warn");
    }
  }
}
