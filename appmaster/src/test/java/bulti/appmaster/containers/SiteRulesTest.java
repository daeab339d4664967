package bulti.appmaster.containers;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.appmaster.launch.LaunchPlan;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.retry.RetryPolicy;
import org.apache.hadoop.io.retry.RetryPolicy.RetryAction;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.client.RMProxy;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A site's configuration means to Bulti what it means to Hadoop and to Spark. */
class SiteRulesTest {
  private final Configuration site = new YarnConfiguration();

  private ApplicationAttempt attempt(Map<String, String> settings) {
    LaunchPlan plan =
        new LaunchPlan(
            new Settings(settings),
            "ann",
            URI.create("file:/staging"),
            List.of(),
            List.of(),
            "",
            List.of(),
            new LaunchPlan.Hosted("Main", List.of()));
    return new ApplicationAttempt(
        ApplicationAttemptId.fromString("appattempt_1_0002_000003"), "node", plan, site);
  }

  @ParameterizedTest
  @ValueSource(strings = {"900000", "15m", "900s"})
  void expiryIsANumberOrADuration(String value) {
    site.set(YarnConfiguration.RM_AM_EXPIRY_INTERVAL_MS, value);
    assertThat(attempt(Map.of()).expiry()).isEqualTo(Duration.ofMinutes(15));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"${hadoopconf-yarn.resourcemanager.hostname}", "${yarn.resourcemanager.hostname}"})
  void historyAddressMayNameAHadoopProperty(String host) {
    site.set(YarnConfiguration.RM_HOSTNAME, "manager");
    assertThat(
            attempt(Map.of("spark.yarn.historyServer.address", host + ":18080")).historyAddress())
        .isEqualTo("manager:18080/history/application_1_0002/3");
  }

  @Test
  void topologyScriptIsAskedForManyHostsAtOnce(@TempDir Path folder) throws IOException {
    Path script = folder.resolve("topology.sh");
    Files.writeString(
        script,
        """
        #!/bin/sh
        echo call >>"$0.calls"
        for host; do
          case $host in *.0) echo /default-rack ;; *) echo "/rack-${host##*.}" ;; esac
        done
        """);
    assertThat(script.toFile().setExecutable(true)).isTrue();
    site.set("net.topology.script.file.name", script.toString());
    Set<String> hosts =
        IntStream.range(0, 200).mapToObj(n -> "127.1.0." + n).collect(Collectors.toSet());

    assertThat(Racks.of(site, hosts)).hasSize(199).containsEntry("127.1.0.7", "/rack-7");
    assertThat(Files.readAllLines(folder.resolve("topology.sh.calls"))).hasSize(2);
  }

  /** The pauses of Hadoop's own policy, until it gives up. */
  private List<Long> failoverPauses() throws Exception {
    ResourceManagerFailover.quicken(site);
    RetryPolicy policy = RMProxy.createRetryPolicy(site, true);
    List<Long> pauses = new ArrayList<>();
    while (true) {
      RetryAction action = policy.shouldRetry(new ConnectException(), 0, pauses.size(), true);
      if (action.action == RetryAction.RetryDecision.FAIL) {
        return pauses;
      }
      pauses.add(Math.max(0, action.delayMillis));
    }
  }

  private static long minutes(List<Long> pauses) {
    return Duration.ofMillis(pauses.stream().mapToLong(pause -> pause).sum()).toMinutes();
  }

  @Test
  void failoverIsQuickAndAsPatientAsBefore() throws Exception {
    List<Long> pauses = failoverPauses();
    assertThat(pauses).allMatch(pause -> pause < 1000);
    assertThat(minutes(pauses)).isBetween(12L, 15L);
  }

  @Test
  void chosenNumberOfFailoversLastsAsLongAsBefore() throws Exception {
    site.setInt(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS, 120);
    assertThat(minutes(failoverPauses())).isBetween(50L, 60L);
  }

  @Test
  void chosenPausesAreKept() throws Exception {
    site.setLong(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS, 10_000);
    assertThat(failoverPauses().get(2)).isGreaterThan(10_000);
  }
}
