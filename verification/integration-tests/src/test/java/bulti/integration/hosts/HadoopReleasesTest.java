package bulti.integration.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import bulti.integration.hosts.Hosts.Mount;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** The oldest and the newest Hadoop that the manual names, on hosts with no route out. */
@Tag("slow")
class HadoopReleasesTest {
  private static final Path OWN_JAVA = Path.of(System.getProperty("java.home"));
  private static final String AGAIN = "Submitting again";

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private int jobs;

  /** Counts words. Beside them it lists the hosts that read some, with a count of 0. */
  static final class CountWords {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context
            .textFile(arguments[0], 8)
            .mapPartitionsToPair(
                lines -> {
                  List<Tuple2<String, Integer>> pairs = new ArrayList<>();
                  pairs.add(new Tuple2<>(InetAddress.getLocalHost().getHostName(), 0));
                  lines.forEachRemaining(
                      line ->
                          Stream.of(line.split(" "))
                              .forEach(word -> pairs.add(new Tuple2<>(word, 1))));
                  return pairs.iterator();
                })
            .reduceByKey(Integer::sum, 4)
            .saveAsTextFile(arguments[1]);
      }
    }
  }

  @Test
  void theNewestRunsAShuffleInBothModesAndIsSentNoJava() throws Exception {
    try (Hosts hosts = new Hosts(folder)) {
      HadoopServers servers = start(hosts, "3.5.0", OWN_JAVA, List.of());
      assertThat(count(servers, job("cluster"))).doesNotContain(AGAIN);
      assertThat(count(servers, job("client"))).doesNotContain(AGAIN);
      assertThat(servers.fs("-ls", ".bultiRuntime")).contains("/runtime-").doesNotContain("/java-");
    }
  }

  @Test
  void theOldestRunsAShuffleInBothModesOnNodesThatHaveOnlyJava8() throws Exception {
    String java8 = System.getenv("JAVA8_HOME");
    assumeTrue(java8 != null, "JAVA8_HOME is not set");
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    List<Mount> mounts = new ArrayList<>(List.of(new Mount(OWN_JAVA, elsewhere)));
    mounts.addAll(hidingAllJavasBut(Path.of(java8).toRealPath()));
    try (Hosts hosts = new Hosts(folder)) {
      HadoopServers servers = start(hosts, "3.1.4", Path.of(java8), mounts);

      Run foreign = submit(servers, job("cluster").env("SPARK_SUBMIT_OPTS", "-Dos.arch=s390x"));
      assertThat(foreign.exitCode()).isEqualTo(1);
      assertThat(foreign.stderr())
          .containsPattern("Error: The node node. has no Java 17.*executorEnv.JAVA_HOME.\nIts logs")
          .doesNotContain(AGAIN, "\tat ");

      // Only the ApplicationMaster finds a Java, and hands it on to the executors.
      assertThat(
              count(servers, job("cluster").conf("spark.yarn.appMasterEnv.JAVA_HOME", elsewhere)))
          .doesNotContain(AGAIN);

      assertThat(count(servers, job("cluster"))).containsOnlyOnce(AGAIN);
      assertThat(count(servers, job("client"))).doesNotContain(AGAIN);
      servers.fs("-rm", ".bultiRuntime/java-*.tar");
      assertThat(count(servers, job("client"))).containsOnlyOnce(AGAIN);
      assertThat(servers.fs("-ls", ".sparkStaging")).isEmpty();
    }
  }

  private List<Mount> hidingAllJavasBut(Path kept) throws Exception {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    try (Stream<Path> homes = Files.list(OWN_JAVA.getParent())) {
      return homes
          .filter(home -> Files.isDirectory(home, LinkOption.NOFOLLOW_LINKS))
          .filter(home -> Files.exists(home.resolve("bin/java")) && !kept.startsWith(home))
          .map(home -> new Mount(empty, home))
          .toList();
    }
  }

  private HadoopServers start(Hosts hosts, String version, Path java, List<Mount> onNodes)
      throws Exception {
    HadoopServers servers = new HadoopServers(hosts, folder, version, java);
    servers.start(onNodes);
    assertThat(hosts.routes(HadoopServers.GATEWAY)).hasLineCount(1).doesNotContain("via");
    Path text = Files.write(folder.resolve("text"), Collections.nCopies(20_000, "a spark a fire"));
    servers.fs("-put", text.toString(), "/text");
    return servers;
  }

  private static Submit job(String mode) {
    return Submit.plain()
        .flags("--master", "yarn", "--deploy-mode", mode, "--driver-memory", "512m")
        .conf("spark.scheduler.minRegisteredResourcesRatio", 1)
        .conf("spark.scheduler.maxRegisteredResourcesWaitingTime", "4min");
  }

  private Run submit(HadoopServers servers, Submit submit) throws Exception {
    return servers.submit(
        submit.flags(
            "--class", CountWords.class.getName(), Submit.testJar(), "/text", "/out" + ++jobs));
  }

  /** Checks the job's output, and returns what the submitter said. */
  private String count(HadoopServers servers, Submit submit) throws Exception {
    Run run = submit(servers, submit).succeeded();
    assertThat(servers.fs("-cat", "/out" + jobs + "/part-*").lines())
        .containsExactlyInAnyOrder(
            "(a,40000)", "(spark,20000)", "(fire,20000)", "(node1,0)", "(node2,0)");
    return run.stderr();
  }
}
