package bulti.integration.files;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SlowNameNodeTest {
  @Test
  void theSitesRetriesAndTheJobsOwnHdfsSettingsHold() throws Exception {
    ClusterLayout layout =
        ClusterLayout.TWO_NODES
            .with("dfs.blockreport.incremental.intervalMsec", "2000")
            .with("dfs.heartbeat.interval", "1")
            .with("dfs.client.block.write.locateFollowingBlock.retries", "6");
    try (EmbeddedCluster cluster = EmbeddedCluster.start(layout);
        Run run =
            Submit.on(cluster, "client")
                .conf("spark.executor.instances", 1)
                .conf("spark.task.maxFailures", 1)
                .run(Saving.class, "/out")) {
      run.succeeded();

      FileStatus part = cluster.fileSystem().getFileStatus(new Path("/out/part-00002"));
      assertThat(part.getLen()).isEqualTo(2);
      assertThat(part.getBlockSize()).isEqualTo(2 << 20);
    }
  }

  /** Chooses a block size as programs do, after executors have been asked for. */
  public static final class Saving {
    public static void main(String[] arguments) {
      try (JavaSparkContext sc = new JavaSparkContext()) {
        sc.hadoopConfiguration().setInt("dfs.blocksize", 2 << 20);
        sc.parallelize(List.of(1, 2, 3), 3).saveAsTextFile(arguments[0]);
      }
    }
  }
}
