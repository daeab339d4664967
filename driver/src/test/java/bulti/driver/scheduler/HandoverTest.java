package bulti.driver.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.message.ShuffleCustody;
import bulti.core.plan.PlanNode;
import bulti.driver.event.TaskInfo;
import bulti.driver.supply.ExecutorPool.Blame;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Map outputs whose executor is gone. An executor's host is the first letter of its name. */
class HandoverTest {
  private static final String DYNAMIC = "spark.dynamicAllocation.enabled=true";

  private Rig rig;
  private PlanNode shuffled;
  private TaskInfo firstMap;

  @Test
  void aNeighbourServesThemAndNoMapTaskRunsAgain() {
    shuffle(10, new Rig(), "a1", "a2", "b1");
    rig.lose("a1", Blame.APPLICATION);
    Rig.Watch job = rig.submit(shuffled);
    assertThat(rig.running).isEmpty();
    assertThat(rig.scheduler.custodyOf("a1").changing()).isTrue();

    rig.adoptions.get(0).findAll();

    assertThat(rig.scheduler.custodyOf("a1"))
        .isEqualTo(rig.scheduler.custodyOf("a2"))
        .returns(false, ShuffleCustody::changing);
    assertThat(rig.finish()).isOne();
    assertThat(job.succeeded()).isTrue();
  }

  @Test
  void thoseThatTheHeirDoesNotFindAreComputedAgain() {
    shuffle(10, new Rig(), "a1", "a2");
    rig.lose("a1", Blame.APPLICATION);
    rig.submit(shuffled);

    rig.adoptions.get(0).answer().complete(Map.of());

    assertThat(rig.places()).containsExactly("0.0@a2");
  }

  @Test
  void aComplaintAboutTheFormerHolderLosesNothing() {
    shuffle(10, new Rig(), "a1", "a2");
    rig.lose("a1", Blame.APPLICATION);
    rig.adoptions.get(0).findAll();
    rig.submit(shuffled);

    rig.failToFetch(rig.on("a2"), firstMap, true);

    assertThat(rig.finish()).isOne();
  }

  @Test
  void theNextHeirAlsoLooksWhereOneThatWasLostMidwayPutThem() {
    shuffle(10, new Rig(), "a1", "a2", "a3");
    rig.lose("a1", Blame.APPLICATION);
    rig.lose("a2", Blame.APPLICATION);
    rig.adoptions.get(0).findAll();

    Rig.Adoption second = rig.adoptions.get(1);
    assertThat(second.folders()).containsExactly("a1", "a2");
    assertThat(second.tasks()).hasSize(2);
    second.findAll();
    assertThat(rig.scheduler.custodyOf("a1").holder().id()).isEqualTo("a3");
  }

  @Test
  void aShuffleThatIsDroppedDuringTheHandoverIsDroppedAgainAfterIt() {
    shuffle(10, new Rig(), "a1", "a2");
    rig.lose("a1", Blame.APPLICATION);
    rig.post(new Signal.ShuffleUnreachable(0));
    rig.orders.clear();

    rig.adoptions.get(0).findAll();

    assertThat(rig.orders).containsExactly("a2 drop shuffle");
  }

  @Test
  void anExecutorIsAskedForOnTheirHostAndWaitedForOnceItStarts() {
    shuffle(2000, new Rig(), "a1", "b1");
    rig.lose("a1", Blame.APPLICATION);
    assertThat(shuffleHosts()).containsExactly("a");
    assertThat(rig.scheduler.custodyOf("a1")).isNull();
    rig.submit(shuffled);
    rig.post(new Signal.ExecutorStarting("a2", "a"));
    rig.pass(30_000);

    rig.add("a2", "a", 1);
    rig.adoptions.get(0).findAll();

    assertThat(shuffleHosts()).isEmpty();
    assertThat(rig.finish()).isOne();
  }

  @Test
  void theWaitForAnExecutorIsAsLongAsComputingThemAgainWouldTake() {
    shuffle(20_000, new Rig(), "a1", "b1");
    rig.lose("a1", Blame.APPLICATION);
    rig.submit(shuffled);
    rig.pass(19_999);
    assertThat(rig.running).isEmpty();

    rig.pass(1);

    assertThat(rig.places()).containsExactly("0.0@b1");
    assertThat(shuffleHosts()).isEmpty();
  }

  @Test
  void nothingIsWaitedForFromAHostThatIsGone() {
    shuffle(20_000, new Rig(), "a1", "b1");
    rig.lose("a1", Blame.CLUSTER);
    rig.submit(shuffled);

    rig.post(new Signal.HostLost("a"));

    assertThat(rig.places()).containsExactly("0.0@b1");
  }

  @Test
  void aReplacementThatWentElsewhereMakesRoomForOneOnTheirHost() {
    shuffle(20_000, new Rig(), "a1", "b1");
    rig.lose("a1", Blame.APPLICATION);
    rig.pass(10_000);
    assertThat(shuffleHosts()).isEmpty();
    rig.add("c1", "c", 1);

    rig.submit(shuffled);

    assertThat(rig.released).containsExactly("c1");
    assertThat(rig.wanted()).isEqualTo(2);
    assertThat(shuffleHosts()).containsExactly("a");
  }

  @Test
  void dynamicAllocationKeepsOneExecutorOfEachHostThatHasThem() {
    shuffle(10, new Rig(DYNAMIC), "a1", "a2", "a3", "b1");
    rig.pass(61_000);
    assertThat(rig.released).containsExactly("a1", "a2");
    rig.adoptions.get(0).findAll();
    rig.pass(61_000);
    assertThat(rig.released).hasSize(2);

    rig.submit(shuffled);

    assertThat(rig.finish()).isOne();
  }

  @Test
  void dynamicAllocationGoesBackToAHostThatItHasLeft() {
    shuffle(2000, new Rig(DYNAMIC, "spark.dynamicAllocation.shuffleTracking.timeout=1s"), "a1");
    rig.pass(120_000);
    assertThat(rig.released).containsExactly("a1");

    rig.submit(shuffled);

    assertThat(rig.wanted()).isOne();
    assertThat(shuffleHosts()).containsExactly("a");
  }

  /** Runs a job with one map task of this length on each executor, and one reduce task. */
  private void shuffle(long millis, Rig on, String... executors) {
    rig = on;
    for (String executor : executors) {
      rig.add(executor, executor.substring(0, 1), 1);
    }
    shuffled = rig.plans.shuffle(1, rig.plans.numbers(executors.length));
    rig.submit(shuffled);
    firstMap = rig.on(executors[0]);
    rig.pass(millis);
    rig.finish();
  }

  private Set<String> shuffleHosts() {
    return rig.demands.get(rig.demands.size() - 1).shuffleHosts();
  }
}
