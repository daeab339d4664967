package bulti.driver.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.message.BlockId;
import bulti.core.message.BlockUpdates;
import bulti.core.plan.PlanNode;
import bulti.driver.event.TaskInfo;
import bulti.driver.supply.ExecutorPool.Blame;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How the accumulator updates of persisted partitions count. Those of whole tasks are 0 or 1. */
class BlockUpdatesTest {
  private final Rig rig =
      new Rig("spark.speculation=true", "spark.speculation.quantile=0.5").with("a", "b");

  private void compute(TaskInfo task, PlanNode dataset, int update) {
    BlockId block = new BlockId(dataset.id(), task.partition());
    List<byte[]> updates = List.of(new byte[] {(byte) update});
    rig.post(new Signal.BlockComputed(new BlockUpdates(task.id(), block, false, updates)));
  }

  private List<Integer> counted() {
    return rig.accumulated.stream().filter(update -> update > 1).toList();
  }

  @Test
  void aStragglersPartitionCountsThoughItsCopyWins() {
    PlanNode cached = rig.persist(rig.plans.numbers(2));
    Rig.Watch job = rig.submit(cached);
    rig.pass(1000);
    rig.succeed(rig.on("a"));
    compute(rig.on("b"), cached, 7);
    rig.pass(2100);

    rig.succeed(rig.on("a"));

    assertThat(job.succeeded()).isTrue();
    assertThat(counted()).containsExactly(7);
  }

  @Test
  void aPartitionCountsOnceInAnActionAndAgainInTheNext() {
    PlanNode cached = rig.persist(rig.plans.numbers(1));
    rig.submit(cached);
    compute(rig.on("a"), cached, 7);
    rig.lose("a", Blame.CLUSTER);
    compute(rig.on("b"), cached, 8);
    rig.finish();

    rig.submit(cached);
    compute(rig.on("b"), cached, 9);

    assertThat(counted()).containsExactly(7, 9);
  }

  @Test
  void makingUpForALostMapOutputCountsNothing() {
    PlanNode cached = rig.persist(rig.plans.numbers(1));
    PlanNode shuffled = rig.plans.shuffle(1, cached);
    rig.submit(shuffled);
    TaskInfo writer = rig.on("a");
    compute(writer, cached, 7);
    rig.finish();

    rig.submit(shuffled);
    rig.failToFetch(rig.running.values().iterator().next(), writer, false);
    TaskInfo again = rig.running.values().iterator().next();
    compute(again, cached, 8);
    rig.finish();

    assertThat(again.stage()).isEqualTo(writer.stage());
    assertThat(counted()).containsExactly(7);
  }

  @Test
  void aPartitionOfAShuffleThatChangedCountsAsItWasLastComputed() {
    PlanNode cached = rig.persist(rig.plans.shuffle(2, rig.plans.numbers(1)));
    rig.submit(cached);
    TaskInfo writer = rig.on("a");
    rig.succeed(writer);
    TaskInfo stale = rig.on("b");
    compute(stale, cached, 7);
    rig.failToFetch(rig.on("a"), writer, false);
    rig.succeed(rig.on("a"), 1);
    rig.succeed(stale);
    rig.drops.forEach(drop -> drop.complete(true));

    List.copyOf(rig.running.values()).forEach(task -> compute(task, cached, 8));
    rig.finish();

    assertThat(counted()).containsExactly(8, 8);
  }
}
