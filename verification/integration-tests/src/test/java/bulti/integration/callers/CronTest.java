package bulti.integration.callers;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.EmbeddedCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"local, client", "yarn, cluster"})
  void anEmptyEnvironmentIsEnoughEvenForOtherAlphabets(String master, String mode)
      throws Exception {
    EmbeddedCluster cluster = SharedCluster.get();
    Files.writeString(
        folder.resolve("spark-env.sh"),
        "echo noise\nJAVA_HOME='%s'\nHADOOP_CONF_DIR='%s'\nSPARK_LOCAL_IP=127.0.0.1\nBULTI_CDS=off\n"
            .formatted(System.getProperty("java.home"), cluster.configurationFolder()));
    Files.writeString(
        folder.resolve("spark-defaults.conf"),
        "spark.driver.memory 512m\nspark.executor.memory 512m\nspark.executor.instances 1\n");
    // In a script, since this JVM's own locale may not be able to spell the names.
    Path job =
        Files.writeString(
            folder.resolve("job.sh"),
            """
            set -e
            cd '%s'
            mkdir '불 티'
            cp '%s' '불 티/é.jar'
            env -i SPARK_CONF_DIR="$PWD" '%s/bin/spark-submit' --master %s --deploy-mode %s \\
              --class '%s' '불 티/é.jar' "$PWD/불 티/ü" é 불 é
            mv '불 티/ü' counts
            rm -r '불 티'
            """
                .formatted(
                    folder,
                    Submit.testJar(),
                    Submit.HOME,
                    master,
                    mode,
                    Programs.Count.class.getName()));
    try (Run run = new Run(new ProcessBuilder("sh", job.toString()), cluster)) {
      assertThat(run.succeeded().stdout()).isEmpty();
      assertThat(Files.readString(folder.resolve("counts"))).isEqualTo("[(é,2), (불,1)]");
      assertThat(run.stderr()).doesNotContain("\r", "\033");
      assertThat(run.stderr().lines()).hasSizeLessThan(20);
    }
  }
}
