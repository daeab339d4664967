package bulti.driver.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.PlanNode;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ExecutorDemandTest {
  private static final String DYNAMIC = "spark.dynamicAllocation.enabled=true";

  @Test
  void nothingIsDemandedBeforeTheFirstJobWhichNamesItsHosts() {
    Rig rig = new Rig();
    rig.pass(10_000);
    assertThat(rig.demands).isEmpty();
    rig.submit(rig.plans.numbers(3, partition -> List.of(partition == 0 ? "a" : "b")));

    assertThat(rig.demands).containsExactly(new Demand(2, Map.of("a", 1, "b", 2), Set.of()));
  }

  @Test
  void aBacklogDoublesTheStepUpToWhatTheTasksNeed() {
    Rig rig = new Rig(DYNAMIC, "spark.executor.cores=2");
    rig.submit(rig.plans.numbers(20));
    rig.pass(10_000);

    assertThat(rig.demands).extracting(Demand::executors).containsExactly(1, 3, 7, 10);
  }

  @Test
  void theTargetStaysWithinItsBounds() {
    Rig rig =
        new Rig(
            DYNAMIC,
            "spark.dynamicAllocation.minExecutors=1",
            "spark.dynamicAllocation.maxExecutors=3");
    rig.submit(rig.plans.numbers(20));
    rig.pass(10_000);
    assertThat(rig.wanted()).isEqualTo(3);
    rig.with("a", "b", "c").finish();

    rig.pass(59_000);
    assertThat(rig.wanted()).isOne();
    assertThat(rig.released).isEmpty();
    rig.pass(2000);
    assertThat(rig.released).hasSize(2);
  }

  @Test
  void anIdleExecutorStaysWhileItHoldsAShuffleOrCachedData() {
    Rig rig = new Rig(DYNAMIC).with("shuffle", "cache", "bare");
    PlanNode cached = rig.persist(rig.plans.numbers(1));
    rig.store("cache", cached, 0);
    rig.submit(rig.plans.shuffle(1, rig.plans.numbers(1)));
    rig.finish();

    rig.pass(61_000);
    assertThat(rig.released).containsExactly("bare");
    assertThat(rig.collections).isOne();
    rig.post(new Signal.ShuffleUnreachable(0));
    rig.pass(1000);
    assertThat(rig.released).containsExactly("bare", "shuffle");
    rig.post(new Signal.Unpersisted(cached.id(), new CompletableFuture<>()));
    rig.pass(1000);
    assertThat(rig.released).containsExactly("bare", "shuffle", "cache");
  }

  @Test
  void anExecutorOnADrainingHostGetsNoWorkAndIsReplaced() {
    Rig rig = new Rig().with("a", "b");
    rig.submit(rig.plans.numbers(4));
    rig.post(new Signal.HostDraining("a", true));
    assertThat(rig.wanted()).isEqualTo(3);
    rig.succeed(rig.on("a"));

    assertThat(rig.places()).containsExactly("0.1@b");
    assertThat(rig.released).containsExactly("a");
    assertThat(rig.wanted()).isEqualTo(2);
  }

  @Test
  void boundsThatContradictEachOtherAreRefused() {
    assertThatThrownBy(
            () ->
                new Rig(
                    DYNAMIC,
                    "spark.executor.instances=5",
                    "spark.dynamicAllocation.maxExecutors=3"))
        .hasMessageContaining("initial executors (5) <= maxExecutors (3)");
  }
}
