package bulti.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void aUsersPatternHidesMoreAndNeverLess() {
    Secrets secrets = new Secrets(new Settings(Map.of("spark.redaction.regex", "\\.pin$")));
    Map<String, String> hidden =
        Map.of(
            "spark.card.pin", "hunter",
            "spark.db.PASSWORD", "hunter",
            "spark.hadoop.fs.azure.account.key.store", "hunter",
            "spark.hadoop.fs.gs.auth.service.account.private.key", "hunter",
            "spark.executor.extraJavaOptions", "-Dapi-key=hunter",
            "spark.cache.url", "redis://:hunter@host",
            "spark.db.url", "jdbc:db://host;UID=me;PWD=hunter");
    Map<String, String> shown =
        Map.of(
            "spark.input", "abfss://files@store/in",
            "spark.eventLog.dir", "hdfs://host:8020/logs",
            "spark.executorEnv.PATH", "$PWD/bin");

    assertThat(secrets.hide(hidden).values()).containsOnly("*********(redacted)");
    assertThat(secrets.hide(shown)).isEqualTo(shown);
  }
}
