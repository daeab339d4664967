package bulti.driver.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.plan.Dataset;
import bulti.driver.event.Event;
import bulti.driver.event.TaskInfo;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalityTest {
  private static final int HOSTS = 20;

  /** The job is submitted before any executor is up, and they arrive one by one. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void nineteenInTwentyTasksRunOnAHostThatHoldsTheirBlock(int replicas) {
    for (long seed = 0; seed < 10; seed++) {
      Simulation world = cluster(seed);
      Dataset input = blocks(world, replicas);
      world.collect(input);
      world.run();

      long local =
          world.events.stream()
              .filter(
                  event ->
                      event instanceof Event.TaskStarted started && holds(input, started.task()))
              .count();
      assertThat(local).as("seed %d", seed).isGreaterThanOrEqualTo(input.partitions() * 95 / 100);
    }
  }

  @Test
  void theFirstDemandNamesTheHostsOfTheBlocks() {
    Simulation world = cluster(0);
    Dataset input = blocks(world, 3);
    world.collect(input);
    world.run();

    Map<String, Integer> expected = new HashMap<>();
    input
        .splits()
        .forEach(split -> split.hosts().forEach(host -> expected.merge(host, 1, Integer::sum)));
    assertThat(world.demands.get(0)).isEqualTo(new Demand(HOSTS, expected, Set.of()));
  }

  private static boolean holds(Dataset input, TaskInfo task) {
    return input.splits().get(task.partition()).hosts().contains(task.host());
  }

  private static Simulation cluster(long seed) {
    Map<String, String> settings =
        Map.of("spark.executor.instances", Integer.toString(HOSTS), "spark.executor.cores", "2");
    return new Simulation(new SplittableRandom(seed), settings, HOSTS);
  }

  private static Dataset blocks(Simulation world, int replicas) {
    IntFunction<List<String>> hosts =
        block ->
            world.random.ints(0, HOSTS).distinct().limit(replicas).mapToObj(world::host).toList();
    return world.plan.add(world.plan.plans().numbers(400, hosts));
  }
}
