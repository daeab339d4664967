package bulti.appmaster.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.junit.jupiter.api.Test;

class AllocatorTest implements Allocator.Actions, AllocationListener {
  private static final ApplicationAttemptId ATTEMPT =
      ApplicationAttemptId.newInstance(ApplicationId.newInstance(1, 1), 1);
  private static final Duration SPLIT_WAIT = Duration.ofSeconds(2);
  private static final List<String> ANYWHERE = List.of();

  private final List<List<String>> requests = new ArrayList<>();
  private final List<List<String>> strictRequests = new ArrayList<>();
  private final Map<String, Container> launched = new LinkedHashMap<>();
  private final List<ContainerId> released = new ArrayList<>();
  private final List<String> heard = new ArrayList<>();
  private Set<String> avoided = Set.of();
  private long now;
  private int containers;
  private Allocator allocator;

  @Test
  void requestsInsistOnTheirHostsAtFirstAndThenRelax() {
    start(new AllocationRules(2, 1, "", null, null, Set.of(), SPLIT_WAIT), 3);
    allocator.demand(new Demand(2, Map.of("a", 1), Set.of()));
    allocator.reconcile();
    assertThat(strictRequests).containsExactly(List.of("a"));

    pass(SPLIT_WAIT.toMillis());
    assertThat(strictRequests).isEmpty();
    assertThat(requests).containsExactlyInAnyOrder(List.of("a"), ANYWHERE);
  }

  @Test
  void aHostWithShuffleFilesIsInsistedOnForAsLongAsTheDriverNamesIt() {
    start(2, 2);
    grant("b");
    allocator.demand(new Demand(2, Map.of("c", 9), Set.of(), Set.of("a", "b")));
    pass(10 * SPLIT_WAIT.toMillis());
    assertThat(requests).containsExactly(List.of("a")).isEqualTo(strictRequests);

    Container elsewhere = grant("c");
    assertThat(released).containsExactly(elsewhere.getId());
    assertThat(strictRequests).containsExactly(List.of("a"));

    demand(2, Map.of());
    assertThat(requests).containsExactly(ANYWHERE);
  }

  @Test
  void anExecutorForShuffleFilesIsOneOfThoseDemanded() {
    start(1, 1);
    allocator.demand(new Demand(1, Map.of(), Set.of(), Set.of("a", "b")));
    allocator.reconcile();

    grant("a");

    assertThat(launched).containsOnlyKeys("1");
    assertThat(requests).isEmpty();
  }

  @Test
  void asksAtOnceWhereEveryNodeIsNeeded() {
    start(2, 2);

    assertThat(requests).containsExactly(ANYWHERE, ANYWHERE);
    assertThat(heard).isEmpty();
  }

  @Test
  void firstRequestsWaitForTheSplitsAndNameTheirHosts() {
    start(2, 10);
    assertThat(requests).isEmpty();
    assertThat(heard).containsExactly("awaiting splits");

    demand(2, Map.of("a", 10, "b", 9, "c", 1));

    assertThat(requests).containsExactly(List.of("a"), List.of("b"));
  }

  @Test
  void waitForSplitsEndsAfterTwoSeconds() {
    start(1, 10);
    pass(1999);
    assertThat(requests).isEmpty();

    pass(1);

    assertThat(requests).containsExactly(ANYWHERE);
  }

  @Test
  void grantMeetsTheRequestForItsOwnHost() {
    start(2, 10);
    demand(2, Map.of("a", 5, "b", 5));

    grant("b");

    assertThat(requests).containsExactly(List.of("a"));
  }

  @Test
  void surplusIsReleasedAndARepeatedGrantIgnored() {
    start(1, 1);
    Container first = grant("a");
    Container surplus = grant("a");
    allocator.granted(first, strictRequests.contains(List.of(first.getNodeId().getHost())));

    assertThat(launched).containsOnlyKeys("1");
    assertThat(released).containsExactly(surplus.getId());
    assertThat(requests).isEmpty();
  }

  @Test
  void lowerDemandWithdrawsRequestsAndEndsNoExecutor() {
    start(1, 1);
    grant("a");
    demand(4, Map.of());
    assertThat(requests).hasSize(3);

    demand(0, Map.of());

    assertThat(requests).isEmpty();
    assertThat(released).isEmpty();
  }

  @Test
  void lostExecutorIsReplacedAndReportedOnce() {
    start(1, 1);
    Container container = grant("a");

    end(container, 137);
    end(container, 137);

    assertThat(heard).containsExactly("1 APPLICATION");
    assertThat(requests).containsExactly(ANYWHERE);
  }

  @Test
  void failuresUpToTheLimitFailTheApplicationWithTheLastCause() {
    start(1, 1);
    for (String host : List.of("a", "b", "c")) {
      end(grant(host), 52);
    }

    assertThat(heard)
        .last()
        .asString()
        .contains("3 executors have failed", "executor 3 on c", "out of memory");
    assertThat(requests).isEmpty();
  }

  @Test
  void preemptedAndReleasedExecutorsNeverCount() {
    start(1, 1);
    for (int i = 0; i < 10; i++) {
      end(grant("a"), ContainerExitStatus.PREEMPTED);
      Container idle = grant("a");
      allocator.release(Integer.toString(launched.size()));
      end(idle, 143);
    }

    assertThat(heard).hasSize(10).allMatch(news -> news.endsWith("CLUSTER"));
    assertThat(requests).hasSize(1);
  }

  @Test
  void exitWithZeroThatNobodyAskedForIsAFailure() {
    start(1, 1);

    end(grant("a"), 0);

    assertThat(heard).containsExactly("1 APPLICATION");
  }

  @Test
  void failuresOutsideTheWindowAreForgotten() {
    start(new AllocationRules(1, 1, "", 2, Duration.ofMinutes(1), Set.of(), SPLIT_WAIT), 1);
    for (int i = 0; i < 5; i++) {
      end(grant("a"), 52);
      pass(60_001);
    }

    assertThat(heard).hasSize(5).allMatch(news -> news.endsWith("APPLICATION"));
  }

  @Test
  void failingHostIsAvoidedWhileAnotherServes() {
    start(2, 2);
    grant("good");
    end(grant("bad"), ContainerExitStatus.INVALID);
    end(grant("bad"), ContainerExitStatus.INVALID);
    pass(60_000);

    assertThat(avoided).containsExactly("bad");
    assertThat(released).doesNotContain(launched.get("1").getId());
    Container late = grant("bad");
    assertThat(released).containsExactly(late.getId());
    assertThat(requests).hasSize(1);
  }

  @Test
  void onlyHostIsNotAvoidedForLong() {
    start(new AllocationRules(1, 1, "", 9, null, Set.of("excluded"), SPLIT_WAIT), 1);
    allocator.demand(new Demand(1, Map.of(), Set.of("only")));
    allocator.reconcile();
    assertThat(avoided).containsExactlyInAnyOrder("only", "excluded");

    pass(Allocator.STARVATION_MILLIS);

    assertThat(avoided).containsExactly("excluded");
  }

  @Test
  void drainingHostIsReportedOnceAndNotAskedFor() {
    start(1, 1);
    allocator.draining("a", true);
    allocator.draining("a", true);
    allocator.draining("b", false);

    demand(1, Map.of("a", 9, "b", 1));

    assertThat(heard).containsExactly("a draining true");
    assertThat(requests).containsExactly(List.of("b"));
  }

  @Test
  void abandonedExecutorLosesItsContainerAndIsReplaced() {
    start(1, 1);
    Container frozen = grant("a");

    allocator.abandon("1", new ContainerEnd(Blame.APPLICATION, false, "frozen"));
    allocator.reconcile();

    assertThat(released).containsExactly(frozen.getId());
    assertThat(requests).hasSize(1);
  }

  @Test
  void requestsAndExecutorsAlwaysMakeUpTheDemand() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      requests.clear();
      launched.clear();
      start(new AllocationRules(3, 2, "", Integer.MAX_VALUE, null, Set.of(), SPLIT_WAIT), 1);
      Set<Container> alive = new LinkedHashSet<>();
      int wanted = 3;
      for (int step = 0; step < 100; step++) {
        String host = "h" + random.nextInt(4);
        switch (random.nextInt(4)) {
          case 0 -> {
            wanted = random.nextInt(8);
            demand(wanted, Map.of(host, random.nextInt(20), "far", random.nextInt(5)));
          }
          case 1 ->
              alive.stream()
                  .findFirst()
                  .ifPresent(
                      container -> {
                        alive.remove(container);
                        end(container, random.nextBoolean() ? 1 : ContainerExitStatus.ABORTED);
                      });
          case 2 -> pass(random.nextInt(2000));
          default -> {
            Container container = grant(host);
            if (!released.contains(container.getId())) {
              alive.add(container);
            }
          }
        }
        assertThat(requests)
            .as("seed %d, step %d", seed, step)
            .hasSize(Math.max(0, wanted - alive.size()));
      }
      released.clear();
    }
  }

  private void start(int executors, int nodes) {
    start(new AllocationRules(executors, 1, "", null, null, Set.of(), SPLIT_WAIT), nodes);
  }

  private void start(AllocationRules rules, int nodes) {
    allocator = new Allocator(rules, this, this, () -> now);
    allocator.start(nodes);
    allocator.reconcile();
  }

  private void demand(int executors, Map<String, Integer> tasks) {
    allocator.demand(new Demand(executors, tasks, Set.of()));
    allocator.reconcile();
  }

  private void pass(long millis) {
    now += millis;
    allocator.reconcile();
  }

  private Container grant(String host) {
    Container container =
        Container.newInstance(
            ContainerId.newContainerId(ATTEMPT, ++containers),
            NodeId.newInstance(host, 1),
            host,
            null,
            null,
            null);
    allocator.granted(container, strictRequests.contains(List.of(container.getNodeId().getHost())));
    allocator.reconcile();
    return container;
  }

  private void end(Container container, int status) {
    allocator.ended(container.getId(), ContainerEnd.of(status, ""));
    allocator.reconcile();
  }

  @Override
  public void request(List<String> hosts, boolean strict) {
    requests.add(hosts);
    if (strict) {
      strictRequests.add(hosts);
    }
  }

  @Override
  public void withdraw(List<String> hosts) {
    strictRequests.remove(hosts);
    assertThat(requests.remove(hosts)).as("%s was asked for", hosts).isTrue();
  }

  @Override
  public void launch(String executor, Container container) {
    assertThat(launched.put(executor, container)).isNull();
  }

  @Override
  public void release(ContainerId container) {
    released.add(container);
  }

  @Override
  public void avoid(Set<String> hosts) {
    avoided = hosts;
  }

  @Override
  public void awaitingSplits() {
    heard.add("awaiting splits");
  }

  @Override
  public void launching(String executor, String host, Map<String, String> logs) {}

  @Override
  public void hostLost(String host) {}

  @Override
  public void ended(String executor, Blame blame, String reason) {
    heard.add(executor + " " + blame);
  }

  @Override
  public void draining(String host, boolean draining) {
    heard.add(host + " draining " + draining);
  }

  @Override
  public void failed(String reason) {
    heard.add(reason);
  }
}
