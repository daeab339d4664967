package bulti.driver.simulation;

import bulti.core.plan.PlanNode;
import bulti.driver.Plans;
import bulti.driver.stage.StageSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** Datasets of every kind of wiring, some cached and some that come out differently each time. */
final class RandomPlan {
  final List<PlanNode> datasets = new ArrayList<>();
  private final Set<Integer> unsteady = new HashSet<>();
  private final Plans plans = new Plans();

  /** Starts empty. Datasets are numbered in the order in which they are added. */
  Plans plans() {
    return plans;
  }

  PlanNode add(PlanNode dataset) {
    datasets.add(dataset);
    return dataset;
  }

  void grow(SplittableRandom random, int width, IntFunction<String> hosts) {
    boolean steady = random.nextInt(5) < 2;
    int count = random.nextInt(2, 11);
    while (datasets.size() < count) {
      PlanNode dataset = add(next(random, width, hosts));
      if (random.nextInt(4) == 0) {
        dataset.setStorage(Plans.MEMORY);
      }
      if (!steady && random.nextInt(3) == 0) {
        unsteady.add(dataset.id());
      }
    }
  }

  boolean isDeterministic() {
    return unsteady.isEmpty();
  }

  boolean isUnsteady(PlanNode dataset) {
    return unsteady.contains(dataset.id());
  }

  PlanNode lastOf(StageSpec stage) {
    return datasets.get(stage.info().datasets().get(0).id());
  }

  /** Later datasets are likelier, which makes lineages long. */
  PlanNode pick(SplittableRandom random) {
    int size = datasets.size();
    return datasets.get(random.nextBoolean() ? size - 1 : random.nextInt(size));
  }

  private PlanNode next(SplittableRandom random, int width, IntFunction<String> hosts) {
    int partitions = random.nextInt(1, width + 1);
    int kind = datasets.isEmpty() ? 0 : random.nextInt(10);
    if (kind == 0) {
      boolean placed = random.nextBoolean();
      return plans.numbers(
          random.nextInt(30) == 0 ? 0 : partitions,
          p -> placed ? List.of(hosts.apply(p), hosts.apply(random.nextInt(9))) : List.of());
    }
    PlanNode left = pick(random);
    PlanNode right = pick(random);
    return switch (kind) {
      case 1, 2 ->
          left.partitions() == right.partitions()
              ? plans.zip(left, right)
              : plans.each(left, Plans.ALL);
      case 3 -> plans.union(left, right);
      case 4 -> plans.coalesce(left, partitions);
      case 5 -> plans.shuffle(partitions, left, right);
      default -> plans.shuffle(partitions, left);
    };
  }
}
