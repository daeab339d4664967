package bulti.submit.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.client.impl.DfsClientConf;
import org.junit.jupiter.api.Test;

class StagingRetriesTest {
  @Test
  void uploadsWaitAsLongAsTheSiteAsks() throws IOException {
    Configuration site = new Configuration(false);
    site.set("fs.defaultFS", "file:///");
    site.setInt("dfs.client.block.write.locateFollowingBlock.retries", 15);

    try (FileSystem files = StagingArea.open(new Settings(Map.of()), site).files()) {
      DfsClientConf client = new DfsClientConf(files.getConf());
      assertThat(client.getNumBlockWriteLocateFollowingRetry()).isEqualTo(15);
      assertThat(client.getBlockWriteLocateFollowingInitialDelayMs()).isEqualTo(400);
    }
  }
}
