package bulti.driver.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.plan.PlanNode;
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
      Simulation environment = cluster(seed);
      PlanNode input = blocks(environment, replicas);
      environment.collect(input);
      environment.run();

      long local =
          environment.events.stream()
              .filter(
                  event ->
                      event instanceof Event.TaskStarted started && holds(input, started.task()))
              .count();
      assertThat(local).as("seed %d", seed).isGreaterThanOrEqualTo(input.partitions() * 95 / 100);
    }
  }

  @Test
  void theFirstDemandNamesTheHostsOfTheBlocks() {
    Simulation environment = cluster(0);
    PlanNode input = blocks(environment, 3);
    environment.collect(input);
    environment.run();

    Map<String, Integer> expected = new HashMap<>();
    input
        .splits()
        .forEach(split -> split.hosts().forEach(host -> expected.merge(host, 1, Integer::sum)));
    assertThat(environment.demands.get(0)).isEqualTo(new Demand(HOSTS, expected, Set.of()));
  }

  private static boolean holds(PlanNode input, TaskInfo task) {
    return input.splits().get(task.partition()).hosts().contains(task.host());
  }

  private static Simulation cluster(long seed) {
    Map<String, String> settings =
        Map.of("spark.executor.instances", Integer.toString(HOSTS), "spark.executor.cores", "2");
    return new Simulation(new SplittableRandom(seed), settings, HOSTS);
  }

  private static PlanNode blocks(Simulation environment, int replicas) {
    IntFunction<List<String>> hosts =
        block ->
            environment
                .random
                .ints(0, HOSTS)
                .distinct()
                .limit(replicas)
                .mapToObj(environment::host)
                .toList();
    return environment.plan.add(environment.plan.plans().numbers(400, hosts));
  }
}
