package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.security.HadoopDelegationTokenProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    withKeytab(submit(mode))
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

  /** The relays stand before the driver's port and each executor's. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noCredentialCanBeReadOnBultisPortsWithOrWithoutTls(boolean tls) throws Exception {
    String secret = "not-for-listeners";
    int port = RecordingRelay.closedPort();
    Submit submit =
        withKeytab(submit("client"))
            .conf("spark.hadoop.fs.s3a.secret.key", secret)
            .conf("spark.shuffle.readHostLocalDisk", false)
            .conf("spark.driver.host", "127.0.0.7")
            .conf("spark.driver.bindAddress", "127.0.0.8")
            .conf("spark.driver.port", port)
            .conf("spark.executorEnv.SPARK_LOCAL_IP", "127.0.0.9")
            .conf("spark.blockManager.port", port);
    if (!tls) {
      submit.conf("spark.network.crypto.enabled", false);
    }
    try (RecordingRelay driver = relay("127.0.0.7", "127.0.0.8", port);
        RecordingRelay first = relay("127.0.0.1", "127.0.0.9", port);
        RecordingRelay second = relay("127.0.0.1", "127.0.0.9", port + 1);
        Run run = submit.start(SecurePrograms.SpreadSecrets.class, folder)) {
      Scene.awaitPause(run, folder, "done");
      Scene.resume(folder, "done");
      List<String> passwords =
          run.succeeded()
              .stdout()
              .lines()
              .map(hex -> new String(HexFormat.of().parseHex(hex), StandardCharsets.ISO_8859_1))
              .toList();
      String heard =
          Stream.of(driver, first, second)
              .flatMap(relay -> relay.heard().stream())
              .collect(Collectors.joining());

      assertThat(passwords).isNotEmpty();
      assertThat(passwords.stream().anyMatch(heard::contains)).as("a token was heard").isFalse();
      assertThat(heard.contains(secret)).as("the secret setting was heard").isFalse();
      assertThat(heard.contains(SecurePrograms.RECORD)).as("a record was heard").isEqualTo(!tls);
    }
  }

  private static RecordingRelay relay(String own, String target, int port) throws IOException {
    return new RecordingRelay(
        new InetSocketAddress(own, port), new InetSocketAddress(target, port));
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void pagesRefuseStrangersAndTheOwnerHasAPrivateLink(String mode) throws Exception {
    try (Run run =
        withTickets(submit(mode))
            .flags("--num-executors", 1)
            .start(Programs.SumTwice.class, folder, "sums-" + mode)) {
      Scene.awaitPause(run, folder, "between");
      String status =
          withTickets(submit(mode))
              .flags("--status", run.applicationId())
              .start()
              .succeeded()
              .stdout();

      assertThat(answerAt("Tracking address: ", status)).isEqualTo(403);
      assertThat(answerAt("Private link: ", status)).isEqualTo(200);
      Scene.resume(folder, "between");
      assertThat(run.succeeded().stderr()).doesNotContain("/private/");
    }
  }

  private static int answerAt(String label, String status) throws IOException {
    assertThat(status).contains(label);
    URI address = URI.create(status.split(label)[1].lines().findFirst().orElseThrow());
    return ((HttpURLConnection) address.toURL().openConnection()).getResponseCode();
  }

  @ParameterizedTest
  @CsvSource({"client, true", "cluster, true", "cluster, false"})
  void providerInAJarGivesTasksItsTokens(String mode, boolean keytab) throws Exception {
    Path jar = folder.resolve("providers.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(
          new JarEntry("META-INF/services/" + HadoopDelegationTokenProvider.class.getName()));
      String listed =
          String.join(
              "\n",
              "org.example.Absent",
              SecurePrograms.LedgerTokens.class.getName(),
              SecurePrograms.UnwantedTokens.class.getName());
      out.write(listed.getBytes(StandardCharsets.UTF_8));
    }

    (keytab ? withKeytab(submit(mode)) : withTickets(submit(mode)))
        .flags("--jars", jar, "--num-executors", 1)
        .conf("spark.ledger.secure", true)
        .conf("spark.security.credentials.unwanted.enabled", false)
        .run(SecurePrograms.TellTokens.class, folder)
        .succeeded();

    assertThat(folder.resolve("result"))
        .hasContent(
            "ledger alice\nunwanted null"
                + (keytab && mode.equals("cluster") ? "\nkeytab rw-------" : ""));
  }

  private static Submit withKeytab(Submit submit) {
    return submit.flags("--principal", "alice", "--keytab", secure.resolve("alice.keytab"));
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
