package bulti.driver.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.driver.event.Event;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Random clusters, plans and faults against the {@link Invariants}. {@code -Dsimulation.seeds=N}
 * runs more seeds, and {@code -Dsimulation.seed=S} replays one and prints its events.
 */
class SimulationTest {
  @Test
  void invariantsHoldForEverySeed() {
    Long only = Long.getLong("simulation.seed");
    long first = only == null ? 0 : only;
    long count = only == null ? Long.getLong("simulation.seeds", 1000) : 1;
    for (long seed = first; seed < first + count; seed++) {
      Simulation environment = Simulation.of(seed);
      try {
        environment.run();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(e.getMessage() + ". Replay with -Dsimulation.seed=" + seed, e);
      } finally {
        if (only != null) {
          environment.events.forEach(System.out::println);
        }
      }
    }
  }

  @Test
  void theSameSeedReplaysTheSameRun() {
    for (long seed = 0; seed < 50; seed++) {
      assertThat(launches(Simulation.of(seed).run()))
          .isEqualTo(launches(Simulation.of(seed).run()));
    }
  }

  @Test
  void theSeedsReachEveryWayATaskOrJobCanEnd() {
    Set<Object> seen = new HashSet<>();
    for (long seed = 0; seed < 500; seed++) {
      for (Event event : Simulation.of(seed).run().events) {
        if (event instanceof Event.TaskEnded ended) {
          seen.add(ended.ending());
          seen.add(ended.reason());
        } else if (event instanceof Event.JobEnded ended && ended.failure() != null) {
          seen.add(ended.failure());
        }
      }
    }
    assertThat(seen).contains((Object[]) TaskEnding.values());
    assertThat(seen.toString())
        .contains(
            "Its input has changed",
            "Another attempt succeeded",
            "Another attempt commits",
            "not deterministic",
            "cannot be written twice",
            "failed 4 times",
            "cancelled on purpose");
  }

  @Test
  void theSeedsReachEveryFateOfADepartedExecutorsOutputs() {
    List<Simulation> runs =
        LongStream.range(0, 200).mapToObj(seed -> Simulation.of(seed).run()).toList();

    assertThat(runs)
        .anyMatch(run -> run.invariants.outputs.adopted > 0)
        .anyMatch(run -> run.invariants.outputs.missed > 0)
        .anyMatch(run -> run.invariants.outputs.forgone > 0)
        .anyMatch(run -> run.demands.stream().anyMatch(demand -> !demand.shuffleHosts().isEmpty()));
  }

  private static List<TaskInfo> launches(Simulation environment) {
    return environment.events.stream()
        .filter(Event.TaskStarted.class::isInstance)
        .map(event -> ((Event.TaskStarted) event).task())
        .toList();
  }
}
