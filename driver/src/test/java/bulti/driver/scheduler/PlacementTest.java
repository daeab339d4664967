package bulti.driver.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.message.BlockId;
import bulti.core.message.ExecutorAddress;
import bulti.core.plan.PlanNode;
import bulti.driver.event.JobProperties;
import bulti.driver.event.Locality;
import bulti.driver.event.TaskInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PlacementTest {
  @Test
  void aStageIsShippedOnceAndItsLaunchesAreBatched() {
    Rig rig = new Rig();
    rig.add("a", "a", 3);
    rig.submit(rig.plans.numbers(4));
    rig.finish();

    assertThat(rig.orders).containsExactly("a define", "a launch 3", "a launch 1", "a forget");
  }

  @Test
  void tasksSpreadOverExecutorsBeforeTheyShareOne() {
    Rig rig = new Rig();
    rig.add("a", "a", 2);
    rig.add("b", "b", 2);
    rig.submit(rig.plans.numbers(2));

    assertThat(rig.places()).containsExactly("0.0@a", "0.1@b");
  }

  @Test
  void aCachedPartitionGoesToItsExecutorRatherThanItsBlocksHost() {
    Rig rig = new Rig().with("a", "b");
    PlanNode cached = rig.persist(rig.plans.numbers(1, partition -> List.of("a")));
    rig.store("b", cached, 0);
    rig.submit(rig.plans.map(cached, number -> number));

    assertThat(rig.on("b").locality()).isEqualTo(Locality.PROCESS_LOCAL);
  }

  @Test
  void aTaskWaitsForItsHostThenItsRackThenGoesAnywhere() {
    Rig rig = new Rig().with("r1/a", "r1/b", "r2/c");
    rig.submit(rig.plans.numbers(3, partition -> List.of("r1/a")));

    rig.pass(2999);
    assertThat(rig.places()).containsExactly("0.0@r1/a");
    rig.pass(1);
    assertThat(rig.on("r1/b").locality()).isEqualTo(Locality.RACK_LOCAL);
    rig.pass(2999);
    assertThat(rig.running).hasSize(2);
    rig.pass(1);
    assertThat(rig.on("r2/c").locality()).isEqualTo(Locality.ANY);
  }

  @Test
  void aTaskDoesNotWaitForAHostWithoutAnExecutor() {
    Rig rig = new Rig().with("r2/a", "r1/b");
    rig.submit(rig.plans.numbers(1, partition -> List.of("r1/elsewhere")));

    assertThat(rig.on("r1/b").locality()).isEqualTo(Locality.RACK_LOCAL);
  }

  @Test
  void aTaskWaitsForItsHostWhileTheFirstExecutorsArrive() {
    Rig rig = new Rig();
    rig.post(new Signal.Started(3));
    rig.with("a").submit(rig.plans.numbers(2, partition -> List.of(partition == 0 ? "b" : "c")));
    rig.pass(5000);
    rig.with("b");

    assertThat(rig.places()).containsExactly("0.0@b");
    rig.pass(9000);
    assertThat(rig.places()).containsExactly("0.0@b", "0.1@a");
  }

  @Test
  void executorsThatJoinedBeforeTheStartAreNotWaitedFor() {
    Rig rig = new Rig().with("a", "b");
    rig.post(new Signal.Started(2));
    rig.submit(rig.plans.numbers(1, partition -> List.of("elsewhere")));

    assertThat(rig.running).hasSize(1);
  }

  @Test
  void aSmallJobDoesNotWaitLongBehindAnotherWhileSlotsStandIdle() {
    Rig rig = new Rig().with("a", "b");
    rig.submit(rig.plans.numbers(1, partition -> List.of("a")));
    rig.submit(rig.plans.numbers(1, partition -> List.of("a")));
    rig.pass(300);

    assertThat(rig.places()).containsExactly("0.0@a", "1.0@b");
  }

  @Test
  void aCoalescedPartitionGoesWhereMostOfItsInputIs() {
    Rig rig = new Rig().with("a", "b");
    rig.submit(rig.plans.coalesce(rig.plans.numbers(3, p -> List.of(p == 0 ? "a" : "b")), 1));

    assertThat(rig.places()).containsExactly("0.0@b");
  }

  @Test
  void aTaskTakesAsManyCoresAsTheSettingSays() {
    Rig rig = new Rig("spark.task.cpus=2");
    rig.add("a", "a", 5);
    rig.submit(rig.plans.numbers(4));

    assertThat(rig.running).hasSize(2);
  }

  @Test
  void anExecutorTooSmallForAnyTaskFailsTheJob() {
    Rig rig = new Rig("spark.task.cpus=2").with("a");

    assertThat(rig.submit(rig.plans.numbers(1)).failure.message())
        .contains("spark.task.cpus is 2, but an executor has only 1 cores");
  }

  @Test
  void olderJobsGoFirst() {
    assertThat(stagesRunningInTwoPools("FIFO")).containsExactly(0, 0, 0, 0);
  }

  @Test
  void fairPoolsShareTheSlots() {
    assertThat(stagesRunningInTwoPools("FAIR")).containsExactly(0, 1, 0, 1);
  }

  @Test
  void anUnknownModeIsRefused() {
    assertThatThrownBy(() -> new Rig("spark.scheduler.mode=LIFO"))
        .hasMessage("spark.scheduler.mode cannot be 'LIFO': use FIFO or FAIR.");
  }

  @Test
  void aFinishedShuffleIsReused() {
    Rig rig = new Rig().with("a");
    PlanNode shuffled = rig.plans.shuffle(2, rig.plans.numbers(3));
    rig.submit(shuffled);
    assertThat(rig.finish()).isEqualTo(5);

    rig.submit(rig.plans.map(shuffled, pair -> pair));
    assertThat(rig.finish()).isEqualTo(2);
  }

  @Test
  void jobsThatRunTogetherShareAStageWhichOutlivesTheFirstsCancellation() {
    Rig rig = new Rig().with("a");
    PlanNode shuffled = rig.plans.shuffle(1, rig.plans.numbers(3));
    Rig.Watch first = rig.submit(shuffled);
    Rig.Watch second = rig.submit(shuffled);
    rig.post(new Signal.JobsCancelled(job -> job.id() == 0, "by hand"));

    assertThat(first.failure.message()).isEqualTo("Job 0 cancelled by hand");
    assertThat(rig.killed).isEmpty();
    assertThat(rig.finish()).isEqualTo(4);
    assertThat(second.succeeded()).isTrue();
  }

  @Test
  void theParentsOfAFullyCachedDatasetAreSkipped() {
    Rig rig = new Rig().with("a");
    PlanNode cached = rig.persist(rig.plans.shuffle(2, rig.plans.numbers(3)));
    rig.store("a", cached, 0);
    rig.store("a", cached, 1);
    rig.submit(cached);

    assertThat(rig.finish()).isEqualTo(2);
  }

  @Test
  void aBlockThatIsStoredAfterItsDatasetWasUnpersistedIsDropped() {
    Rig rig = new Rig().with("a");
    PlanNode cached = rig.persist(rig.plans.numbers(1));
    rig.post(new Signal.Unpersisted(cached.id(), new CompletableFuture<>()));
    rig.store("a", cached, 0);

    assertThat(rig.drops).hasSize(2);
    assertThat(rig.cachedPartitions(cached)).isZero();
  }

  @Test
  void replicasGoToOtherHostsFirst() {
    Rig rig = new Rig().with("a", "b");
    rig.add("a2", "a", 1);

    assertThat(rig.scheduler.replicaTargets("a", new BlockId(0, 1), 5))
        .extracting(ExecutorAddress::id)
        .containsExactly("b", "a2");
  }

  @Test
  void manyNewShufflesPromptALookForUnreachableOnes() {
    Rig rig = new Rig().with("a");
    for (int round = 0; round < 250; round++) {
      rig.submit(rig.plans.shuffle(1, rig.plans.numbers(1)));
      rig.finish();
    }

    assertThat(rig.collections).isEqualTo(2);
  }

  private static List<Integer> stagesRunningInTwoPools(String mode) {
    Rig rig = new Rig("spark.scheduler.mode=" + mode);
    rig.submit(rig.plans.numbers(9), true, Map.of(JobProperties.POOL, "one"));
    rig.submit(rig.plans.numbers(9), true, Map.of(JobProperties.POOL, "two"));
    rig.add("a", "a", 4);
    return rig.running.values().stream().map(TaskInfo::stage).toList();
  }
}
