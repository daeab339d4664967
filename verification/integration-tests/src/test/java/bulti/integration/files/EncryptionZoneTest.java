package bulti.integration.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.crypto.key.kms.server.MiniKMS;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.client.CreateEncryptionZoneFlag;
import org.apache.hadoop.hdfs.client.HdfsAdmin;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class EncryptionZoneTest {
  @Test
  void aJobReadsAndSavesInAZoneWhoseKeyAKeyServerHolds(@TempDir File keys) throws Exception {
    Configuration local = new Configuration();
    KeyProvider keyStore =
        KeyProviderFactory.get(URI.create("jceks://file" + new File(keys, "kms.keystore")), local);
    keyStore.createKey("zone", new KeyProvider.Options(local));
    keyStore.flush();
    MiniKMS kms = new MiniKMS.Builder().setKmsConfDir(keys).build();
    kms.start();
    String provider = "kms://" + kms.getKMSUrl().toString().replace("://", "@");
    try (EmbeddedCluster cluster =
        EmbeddedCluster.start(
            ClusterLayout.TWO_NODES.with("hadoop.security.key.provider.path", provider))) {
      FileSystem hdfs = cluster.fileSystem();
      HdfsAdmin admin = new HdfsAdmin(hdfs.getUri(), cluster.configuration());
      hdfs.mkdirs(new Path("/zone"));
      admin.createEncryptionZone(
          new Path("/zone"), "zone", EnumSet.of(CreateEncryptionZoneFlag.NO_TRASH));
      try (OutputStream in = hdfs.create(new Path("/zone/in"))) {
        in.write("secret one\nsecret two\n".getBytes(UTF_8));
      }

      // Bulti's jars and the application's are staged in the zone too.
      try (Run run =
          Submit.on(cluster, "cluster")
              .conf("spark.yarn.stagingDir", hdfs.getUri() + "/zone/staging")
              .conf("spark.hadoop.validateOutputSpecs", false)
              .conf("spark.executor.instances", 1)
              .run(Shouting.class, "/zone")) {
        run.succeeded();
      }

      assertThat(hdfs.listStatus(new Path("/zone/out"))).hasSize(2);
      assertThat(read(hdfs, "/zone/out/part-00000")).isEqualTo("secret one!\nsecret two!\n");
      assertThat(read(hdfs, "/.reserved/raw/zone/out/part-00000"))
          .hasSize(24)
          .doesNotContain("secret");
    } finally {
      kms.stop();
    }
  }

  private static String read(FileSystem hdfs, String file) throws IOException {
    try (InputStream in = hdfs.open(new Path(file))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }

  /** Passes its lines through an object file, and saves them over an earlier output. */
  public static final class Shouting {
    public static void main(String[] arguments) {
      String zone = arguments[0];
      try (JavaSparkContext sc = new JavaSparkContext()) {
        JavaRDD<String> lines = sc.textFile(zone + "/in", 2);
        lines.saveAsTextFile(zone + "/out");
        lines.saveAsObjectFile(zone + "/objects");
        sc.<String>objectFile(zone + "/objects")
            .sortBy(line -> line, true, 1)
            .map(line -> line + "!")
            .saveAsTextFile(zone + "/out");
      }
    }
  }
}
