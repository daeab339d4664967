package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import bulti.driver.status.ApplicationStatus;
import bulti.ui.history.EventReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** Opens an event log that release 0.1.0 wrote. It is never to be written anew. */
class StoredEventLogTest {
  @Test
  void everyJobAndTaskIsRead() throws IOException {
    ApplicationStatus status = new ApplicationStatus(Settings.DEFAULTS, null);
    Path log = Path.of("src/test/resources/stored/0.1.0/event-log.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(log))) {
      assertThat(new EventReader(status::on).replay(in)).as("lines skipped").isZero();
    }

    assertThat(status.start().name()).isEqualTo("stored");
    assertThat(status.end()).isNotNull();
    assertThat(status.jobs())
        .map(job -> job.site().operation())
        .containsExactly("collect", "collect", "saveAsObjectFile", "stats", "collectAsMap");
    assertThat(status.totals().succeeded()).isEqualTo(8);
  }
}
