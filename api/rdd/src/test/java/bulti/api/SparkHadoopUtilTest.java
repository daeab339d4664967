package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkHadoopUtilTest {
  private final SparkHadoopUtil hadoop = SparkHadoopUtil.get();

  @Test
  void aConfigurationTakesTheSettingsThatAreForHadoop() {
    Configuration made =
        hadoop.newConfiguration(new SparkConf(false).set("spark.hadoop.acme.team", "night"));

    assertThat(made.get("acme.team")).isEqualTo("night");
  }

  @Test
  void globsAreExpandedAndFoldersListedToTheirLeaves(@TempDir java.nio.file.Path folder)
      throws IOException {
    Files.createFile(Files.createDirectories(folder.resolve("day=1/hour=2")).resolve("part"));
    Path missing = new Path("file:" + folder + "/day=9");
    FileSystem local = missing.getFileSystem(new Configuration());

    assertThat(asJava(hadoop.globPathIfNecessary(local, new Path(folder + "/day=*"))))
        .containsExactly(new Path("file:" + folder + "/day=1"));
    assertThat(asJava(hadoop.globPathIfNecessary(missing))).containsExactly(missing);
    assertThat(asJava(hadoop.globPath(missing))).isEmpty();
    assertThat(asJava(hadoop.listLeafStatuses(local, missing.getParent())))
        .extracting(file -> file.getPath().getName())
        .containsExactly("part");
  }
}
