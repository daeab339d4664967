package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class KerberosTest {
  @TempDir static Path secure;
  private static Process cluster;

  @TempDir Path folder;

  @BeforeAll
  static void startCluster() throws Exception {
    Path log = Path.of("target/secure-cluster.log");
    cluster =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Xmx1g",
                "-cp",
                System.getProperty("java.class.path"),
                SecureCluster.class.getName(),
                secure.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Await.until(
        "the secure cluster is up",
        () -> Files.exists(secure.resolve("conf")) || !cluster.isAlive());
    assertThat(cluster.isAlive()).as("the cluster is running; see " + log).isTrue();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.getOutputStream().close();
    cluster.onExit().completeOnTimeout(cluster, 1, TimeUnit.MINUTES).join().destroyForcibly();
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void jobWithAKeytabOutlivesItsTokens(String mode) throws Exception {
    submit(mode)
        .flags("--principal", "alice", "--keytab", secure.resolve("alice.keytab"))
        .run(
            SaveAndTellOwner.class,
            folder,
            "/user/alice/" + mode,
            SecureCluster.TOKEN_LIFE.plusSeconds(5))
        .succeeded();

    assertThat(folder.resolve("result")).hasContent("alice [0, 1, 2, 3]");
  }

  @Test
  void ticketCacheIsEnough() throws Exception {
    withTickets(submit("cluster"))
        .run(SaveAndTellOwner.class, folder, "/user/alice/tickets", Duration.ZERO)
        .succeeded();

    assertThat(folder.resolve("result")).hasContent("alice [0, 1, 2, 3]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void proxyUserOwnsTheOutput(String mode) throws Exception {
    withTickets(submit(mode))
        .flags("--proxy-user", "bob")
        .run(SaveAndTellOwner.class, folder, "/user/bob/" + mode, Duration.ZERO)
        .succeeded();

    assertThat(folder.resolve("result")).hasContent("bob [0, 1, 2, 3]");
  }

  @Test
  void submitWithoutATicketSaysSo() throws Exception {
    Run run =
        submit("cluster")
            .env("KRB5CCNAME", folder.resolve("none").toString())
            .run(SaveAndTellOwner.class);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr()).contains("kinit");
  }

  private static Submit withTickets(Submit submit) {
    return submit.env("KRB5CCNAME", secure.resolve("alice.tickets").toString());
  }

  private static Submit submit(String mode) {
    String realm = "-Djava.security.krb5.conf=" + secure.resolve("krb5.conf");
    Submit submit =
        Submit.plain()
            .env("HADOOP_CONF_DIR", secure.resolve("conf").toString())
            .env("SPARK_SUBMIT_OPTS", realm)
            .flags("--master", "yarn", "--deploy-mode", mode);
    for (String process : List.of("spark.driver", "spark.executor", "spark.yarn.am")) {
      submit.conf(process + ".extraJavaOptions", realm).conf(process + ".memory", "512m");
    }
    return submit;
  }

  /** Lets some time pass, loses one of its two executors, and then writes and reads HDFS. */
  static final class SaveAndTellOwner {
    public static void main(String[] arguments) throws Exception {
      String folder = arguments[0];
      try (JavaSparkContext context = Programs.context()) {
        context.parallelize(Programs.range(4), 4).saveAsTextFile(arguments[1] + "-early");
        Duration pause = Duration.parse(arguments[2]);
        Thread.sleep(pause.toMillis());
        context
            .parallelize(Programs.range(4), 4)
            .map(
                n -> {
                  if (!pause.isZero() && Path.of(folder, "halted").toFile().createNewFile()) {
                    Runtime.getRuntime().halt(1);
                  }
                  // The survivor and its replacement both write.
                  Programs.GrowAndShrink.meet(folder, pause.isZero() ? 1 : 2);
                  return n;
                })
            .saveAsTextFile(arguments[1]);
        String owner =
            FileSystem.get(context.hadoopConfiguration())
                .getFileStatus(new org.apache.hadoop.fs.Path(arguments[1], "part-00000"))
                .getOwner();
        Files.writeString(
            Path.of(folder, "result"), owner + " " + context.textFile(arguments[1]).collect());
      }
    }
  }
}
