package bulti.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsReviewTest {
  @Test
  void onlySettingsThatNothingReadsAreListed() {
    assertThat(
            unused(
                Map.of(
                    "spark.master",
                    "local",
                    "spark.hadoop.dfs.replication",
                    "1",
                    "spark.oozie.job.id",
                    "7",
                    "spark.acme.threshold",
                    "3",
                    "spark.shuffle.io.numConnectionsPerPeer",
                    "8",
                    "spark.executor.memroy",
                    "2g")))
        .containsExactly("spark.executor.memroy", "spark.shuffle.io.numConnectionsPerPeer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.io.encryption.enabled",
        "spark.authenticate.enableSaslEncryption",
        "spark.ui.filters"
      })
  void aMissingProtectionIsRefusedOnlyWhenOn(String key) {
    assertThatThrownBy(() -> unused(Map.of(key, " TRUE")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(key + " asks for a protection");
    assertThat(unused(Map.of(key, "false"))).isSubsetOf(key);
  }

  @Test
  void pagesThatAreOffNeedNoProtection() {
    assertThat(unused(Map.of("spark.ui.filters", "a.Filter", "spark.ui.enabled", "false")))
        .contains("spark.ui.filters");
  }

  @Test
  void aMalformedValueIsRefusedBeforeAnythingReadsIt() {
    assertThatThrownBy(() -> unused(Map.of("spark.executor.memory", "2.5g")))
        .hasMessageStartingWith("spark.executor.memory cannot be '2.5g'");
  }

  private static List<String> unused(Map<String, String> values) {
    return SettingsReview.unused(new Settings(values));
  }
}
