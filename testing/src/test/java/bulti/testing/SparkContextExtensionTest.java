package bulti.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SparkContextExtension.class)
@SparkConfig({"spark.default.parallelism=3", "spark.executor.memory=512m"})
class SparkContextExtensionTest {
  @Test
  void contextIsLocalAndHasTheSettingsOfItsClass(JavaSparkContext context) {
    assertThat(context.isLocal()).isTrue();
    assertThat(context.parallelize(List.of(1, 2, 3)).getNumPartitions()).isEqualTo(3);
  }

  @Test
  @SparkConfig("spark.default.parallelism=5")
  void settingsOfTheTestWin(JavaSparkContext context) {
    assertThat(context.defaultParallelism()).isEqualTo(5);
  }

  @Test
  @OnMiniCluster
  void lambdasOfTheTestRunInContainersAndWriteToHdfs(
      JavaSparkContext context, EmbeddedCluster cluster) throws IOException {
    context
        .parallelize(List.of(1, 2), 2)
        .map(n -> System.getenv("CONTAINER_ID"))
        .saveAsTextFile("/containers");

    assertThat(cluster.fileSystem().exists(new org.apache.hadoop.fs.Path("/containers/_SUCCESS")))
        .isTrue();
    assertThat(context.textFile("/containers").collect())
        .hasSize(2)
        .allMatch(id -> id.startsWith("container_"));
    assertThat(
            cluster
                .fileSystem()
                .getFileBlockLocations(
                    new org.apache.hadoop.fs.Path("/containers/part-00000"), 0, 1)[0]
                .getHosts())
        .containsExactly(cluster.layout().host(0));
  }
}
