package bulti.integration.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProxyTest {
  @TempDir Path folder;

  private static String get(String address) throws IOException {
    try (InputStream in = URI.create(address).toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Test
  void clientModeDriverAnswersAtTheTrackingAddress() throws Exception {
    Path gate = Files.createFile(folder.resolve("gate"));
    try (Run run =
        Submit.onYarn("client").flags("--num-executors", 1).start(Orders.class, gate, 1200)) {
      Await.until(
          "the jobs have run",
          () -> !run.process().isAlive() || Files.exists(folder.resolve("address")));
      String tracking = run.report().getTrackingUrl();
      String rest = tracking + "api/v1/applications/" + run.applicationId();
      Await.until(
          "the last job shows", () -> get(rest + "/jobs?status=failed").contains("Orders.java"));
      assertThat(get(tracking)).contains("href=\"/proxy/" + run.applicationId() + "/jobs/0\"");
      Files.delete(gate);
      assertThat(run.succeeded().stderr()).contains("3 jobs, 1 failed");
    }
  }
}
