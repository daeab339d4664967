package bulti.integration.examples;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordCountTest {
  @Test
  void aLocalFileIsCountedOnYarnAndItsCopyRemoved(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("my text.txt"), "To be, or not to be: to\n");
    ProcessBuilder command =
        Submit.onYarn("client")
            .flags("--num-executors", 1, "WordCount", file)
            .command("run-example");

    try (Run run = new Run(command, SharedCluster.get()).succeeded()) {
      assertThat(run.stdout().lines().map(String::strip))
          .containsExactly("3 to", "2 be", "1 not", "1 or");
    }
    FileSystem hdfs = SharedCluster.get().fileSystem();
    assertThat(hdfs.globStatus(hdfs.getHomeDirectory().suffix("/.example-*"))).isEmpty();
  }
}
