package bulti.executor.arrange;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.executor.records.PairInput;
import bulti.executor.records.Workbench;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import scala.Tuple2;

/** Tables use the memory that is free, and what they give does not show how much that was. */
class FreeMemoryTest {
  private static final long BUDGET = 16 << 20;
  private static final int SLOTS = 32;

  @Property(tries = 6, seed = "1")
  void sumsOfDoublesEndInTheSameBitsAndOrder(
      @ForAll long seed, @ForAll boolean live, @ForAll boolean creates) throws IOException {
    List<Tuple2<Object, Object>> pairs = skewed(seed);
    Unary<Double, Double> halve = value -> value / 2;
    Binary<Double, Double, Double> sum = Double::sum;
    var sums = new Arrangement.Combined(creates ? halve : null, sum, sum, false);

    assertSameWhateverIsFree(
        bench -> {
          PairInput input = live ? Workbench.live(pairs) : bench.stored(pairs);
          return Workbench.pairs(Combining.of(bench.workspace, sums, input));
        });
  }

  @Property(tries = 3, seed = "2")
  void valuesThatCannotBeStoredAreCombinedInOrder(@ForAll long seed) throws IOException {
    record Unserializable(Object number) {}
    List<Tuple2<Object, Object>> pairs = skewed(seed);
    for (int i = pairs.size() / 2; i < pairs.size(); i += 3) {
      pairs.set(i, new Tuple2<>(pairs.get(i)._1(), new Unserializable(pairs.get(i)._2())));
    }
    Binary<List<Integer>, Object, List<Integer>> add =
        (list, value) -> {
          list.add(value.hashCode());
          return list;
        };
    Unary<Object, List<Integer>> create = value -> add.call(new ArrayList<>(), value);
    Binary<List<Integer>, List<Integer>, List<Integer>> merge =
        (first, second) -> {
          first.addAll(second);
          return first;
        };
    var lists = new Arrangement.Combined(create, add, merge, false);

    assertSameWhateverIsFree(
        bench -> Workbench.pairs(Combining.of(bench.workspace, lists, Workbench.live(pairs))));
  }

  @Property(tries = 4, seed = "3")
  void groupsOfValuesFromTheSameStageComeInTheSameOrder(@ForAll long seed) throws IOException {
    List<Tuple2<Object, Object>> pairs = skewed(seed);

    assertSameWhateverIsFree(
        bench ->
            Workbench.pairs(
                Grouping.of(
                    bench.workspace,
                    new Arrangement.Grouped(),
                    0,
                    1,
                    false,
                    side -> Workbench.live(pairs))));
  }

  /** With all free nothing spills, though the table is many times a slot's share. */
  private static void assertSameWhateverIsFree(Function<Workbench, List<Tuple2<?, ?>>> task)
      throws IOException {
    List<List<Tuple2<?, ?>>> runs = new ArrayList<>();
    for (long taken : List.of(0L, BUDGET * 4 / 5, BUDGET)) {
      try (Workbench bench = new Workbench(BUDGET, SLOTS, 1 << 30)) {
        bench.workspace.memory().reserve().force(taken);
        runs.add(task.apply(bench));
        assertThat(bench.workspace.metrics().spilledBytes > 0).isEqualTo(taken > 0);
      }
    }
    assertThat(runs.get(1).equals(runs.get(0))).as("with little free").isTrue();
    assertThat(runs.get(2).equals(runs.get(0))).as("with nothing free").isTrue();
  }

  /** Has a key that is hot from the start, one that turns hot, and keys that share a hashCode. */
  private static List<Tuple2<Object, Object>> skewed(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    for (int i = 0; i < 40_000; i++) {
      int number = i % 5 == 0 ? 0 : i % 5 == 1 && i > 20_000 ? 1 : random.nextInt(20_000);
      Object key =
          switch (number % 4) {
            case 0 -> List.of(number / 32, number % 32 * 31);
            case 1 -> number;
            case 2 -> "a key that is not inline " + number;
            default -> (long) number;
          };
      pairs.add(new Tuple2<>(key, random.nextDouble()));
    }
    return pairs;
  }
}
