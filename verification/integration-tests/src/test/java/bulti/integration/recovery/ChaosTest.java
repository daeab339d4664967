package bulti.integration.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.chaos.Chaos;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

class ChaosTest {
  @Test
  void outputIsACalmRunsAndNothingIsLeftInEitherDeployMode(
      @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path logs) throws Exception {
    Chaos chaos = new Chaos(SharedCluster.get(), Submit.HOME, logs);
    for (long seed = 1; seed <= 2; seed++) {
      Chaos.Verdict verdict = chaos.run(seed);
      assertThat(verdict.problems()).as("seed %d: %s", seed, verdict).isEmpty();
      assertThat(verdict.faults()).isNotEmpty();
    }
  }
}
