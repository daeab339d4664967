package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Sink;
import bulti.io.store.HadoopStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.client.impl.DfsClientConf;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.committer.manifest.ManifestCommitterFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

/** Saves under the settings that sites and vendors choose. */
class SiteSettingsTest {
  private static final String RETRIES = "dfs.client.block.write.locateFollowingBlock.retries";
  private static final String DELAY =
      "dfs.client.block.write.locateFollowingBlock.initial.delay.ms";
  private static final String COMMITTER = "mapred.output.committer.class";
  private static final String FACTORY = "mapreduce.outputcommitter.factory.class";

  private final Application application = new Application();
  private final HadoopSetup hadoop = application.hadoop;
  @TempDir Path home;

  @Test
  void closingAFileWaitsAsLongAsWhoeverSetTheRetriesMeant() {
    assertThat(closing(hadoop)).isEqualTo("11 retries from 6 ms");
    assertThat(closing(new Application("spark.hadoop." + RETRIES, "6").hadoop))
        .isEqualTo("6 retries from 400 ms");
    assertThat(closing(new Application("spark.hadoop." + DELAY, "900").hadoop))
        .isEqualTo("5 retries from 900 ms");

    hadoop.configuration().setInt(RETRIES, 7);
    assertThat(closing(hadoop)).isEqualTo("7 retries from 400 ms");
  }

  @Test
  void warmingUpLeavesNoClientBehindThatIgnoresTheJobsSettings() throws IOException {
    Application mounted =
        new Application(
            "spark.hadoop.fs.defaultFS",
            "viewfs://warm/",
            "spark.hadoop.fs.viewfs.mounttable.warm.link./data",
            home.toUri().toString());
    HadoopSetup.warmUp(mounted.settings, () -> true);
    mounted.hadoop.configuration().set("dfs.replication", "2");

    try (FileSystem tasks = FileSystem.get(mounted.hadoop.configuration())) {
      assertThat(tasks.getConf().get("dfs.replication")).isEqualTo("2");
    }
  }

  @Test
  void aCommitterThatOnlyTheVendorsHadoopHasIsPassedOver() throws IOException {
    Path site =
        Files.writeString(
            home.resolve("mapred-site.xml"),
            """
            <configuration>
              <property><name>%s</name><value>vendor.DirectCommitter</value></property>
              <property><name>%s</name><value>vendor.CommitterFactory</value></property>
            </configuration>
            """
                .formatted(COMMITTER, FACTORY));
    hadoop.configuration().addResource(site.toUri().toURL());
    application.save(application.textSink(home.resolve("text")), List.of("a"));
    application.save(Sinks.objectFile(hadoop, home + "/objects"), List.of("b"));
    application.save(newApiText(home + "/new"), List.of(new Tuple2<>("c", null)));

    assertThat(application.lines(home + "/text," + home + "/new", 1)).containsExactly("a", "c");
    assertThat(application.records(Sources.objectFile(hadoop, home + "/objects", 1)))
        .containsExactly("b");
  }

  @Test
  void aCommitterThatTheJobItselfAsksForMustExist() {
    hadoop.configuration().set(COMMITTER, "mine.Misspelt");

    assertThatThrownBy(() -> application.textSink(home.resolve("out")).open())
        .hasMessageContaining("mine.Misspelt");
  }

  @Test
  void textReachesAnObjectStoresCommitterThroughTheNewApi() throws IOException {
    hadoop.configuration().set(FACTORY, ManifestCommitterFactory.class.getName());
    application.save(
        newApiText(home + "/out"),
        List.of(new Tuple2<>(null, new Text("a"))),
        List.of(new Tuple2<>(null, new Text("b"))));

    assertThat(application.lines(home + "/out", 1)).containsExactly("a", "b");
    assertThat(home.resolve("out/_SUCCESS")).content().contains("ManifestCommitter");
  }

  /** No class of these file systems is here, so nothing is asked of any host. */
  @ParameterizedTest
  @CsvSource({
    "s3a://bucket.invalid/x,hadoop-aws:3",
    "abfs://container@account.invalid/x,hadoop-azure:3",
    "gs://bucket.invalid/x,hadoop-gcp:3",
    "s3://bucket.invalid/x,s3a://",
    "unheard://host.invalid/x,fs.unheard.impl"
  })
  void aFileSystemWithoutAClassGetsASentence(String path, String advice) {
    assertThatThrownBy(() -> application.lines(path, 1)).hasMessageContainingAll(path, advice);
    assertThatThrownBy(() -> application.records(Sources.sequenceFile(hadoop, path, 1)))
        .hasMessageContainingAll(path, advice);
    assertThatThrownBy(() -> application.records(Sources.wholeTextFiles(hadoop, path, 1)))
        .hasMessageContainingAll(path, advice);
    assertThatThrownBy(() -> Sinks.text(hadoop, path, null).open())
        .hasMessageContainingAll(path, advice);
    assertThatThrownBy(() -> Sinks.objectFile(hadoop, path).open())
        .hasMessageContainingAll(path, advice);
    assertThatThrownBy(() -> newApiText(path).open()).hasMessageContainingAll(path, advice);
  }

  private Sink newApiText(String folder) {
    return Sinks.newApi(
        hadoop,
        FormatJobs.writingNew(
            hadoop.configuration(), folder, Text.class, Text.class, TextOutputFormat.class));
  }

  private static String closing(HadoopSetup setup) {
    Configuration shipped = new HadoopStore(setup.configuration()).configuration();
    DfsClientConf client = new DfsClientConf(shipped);
    return "%d retries from %d ms"
        .formatted(
            client.getNumBlockWriteLocateFollowingRetry(),
            client.getBlockWriteLocateFollowingInitialDelayMs());
  }
}
