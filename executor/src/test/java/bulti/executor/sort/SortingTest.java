package bulti.executor.sort;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.plan.Arrangement;
import bulti.executor.records.Workbench;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.math.Ordering;

class SortingTest {
  enum Keys {
    INTEGERS(random -> random.nextInt() >> random.nextInt(32)),
    LONGS(random -> random.nextLong() >> random.nextInt(64)),
    DOUBLES(
        random ->
            List.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, random.nextDouble(-9, 9))
                .get(Math.min(4, random.nextInt(20)))),
    LATIN(random -> text(random, "\0aÿ")),
    SHARED_START(random -> "https://host/".repeat(random.nextInt(40)) + text(random, "ab")),
    WIDE(random -> text(random, "\0aÿ\uD800\uFFFF").repeat(1 + random.nextInt(20))),
    OBJECTS(random -> Duration.ofSeconds(random.nextInt(500)));

    @SuppressWarnings("ImmutableEnumChecker")
    final Function<SplittableRandom, Object> make;

    Keys(Function<SplittableRandom, Object> make) {
      this.make = make;
    }

    private static String text(SplittableRandom random, String letters) {
      StringBuilder text = new StringBuilder();
      for (int i = random.nextInt(18); i > 0; i--) {
        text.append(letters.charAt(random.nextInt(letters.length())));
      }
      return text.toString();
    }
  }

  @Property(tries = 80, seed = "3")
  @SuppressWarnings("unchecked")
  void pairsComeInTheStableOrderOfTheirKeys(
      @ForAll long seed, @ForAll Keys keys, @ForAll boolean ascending, @ForAll boolean tiny)
      throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    for (int i = random.nextInt(4000); i > 0; i--) {
      pairs.add(new Tuple2<>(keys.make.apply(random), i % 2 == 0 ? i : List.of(i)));
    }
    Comparator<Tuple2<Object, Object>> order =
        (a, b) -> ((Comparable<Object>) a._1()).compareTo(b._1());
    List<Tuple2<Object, Object>> expected = new ArrayList<>(pairs);
    expected.sort(ascending ? order : order.reversed());

    try (Workbench bench = new Workbench(tiny ? Workbench.TINY : Workbench.AMPLE)) {
      // As text, since a tuple holding NaN does not equal its copy.
      assertThat(sort(bench, new Arrangement.Sorted(null, ascending), pairs).toString())
          .isEqualTo(expected.toString());
      assertThat(bench.files()).isEmpty();
    }
  }

  @Property(tries = 24, seed = "4")
  void tuplesComeInTheStableOrderOfTheirScalaOrdering(
      @ForAll long seed, @ForAll boolean ascending, @ForAll boolean tiny, @ForAll boolean odd)
      throws IOException {
    Ordering<Tuple2<String, Object>> order =
        Ordering.Tuple2(Ordering.String$.MODULE$, Ordering.Int$.MODULE$.reverse());
    SplittableRandom random = new SplittableRandom(seed);
    List<Tuple2<Tuple2<String, Object>, Integer>> pairs = new ArrayList<>();
    for (int i = random.nextInt(4000); i > 0; i--) {
      int repeats = i % 300 == 3 ? 30 : random.nextInt(3);
      String text = "https://host/".repeat(repeats) + Keys.text(random, "aÿ");
      // Scala takes a null for 0, which only the ordering itself knows.
      Integer number = odd && i == 7 ? null : (Integer) random.nextInt(-2, 2);
      pairs.add(new Tuple2<>(new Tuple2<>(text, number), i));
    }
    List<Tuple2<Tuple2<String, Object>, Integer>> expected = new ArrayList<>(pairs);
    expected.sort(Comparator.comparing(Tuple2::_1, ascending ? order : order.reverse()));

    try (Workbench bench = new Workbench(tiny ? Workbench.TINY : Workbench.AMPLE)) {
      assertThat(sort(bench, new Arrangement.Sorted(order, ascending), pairs)).isEqualTo(expected);
    }
  }

  @Test
  void aComparatorDecidesOverSpilledRunsAndNulls() throws IOException {
    Comparator<String> order = Comparator.nullsLast(Comparator.comparing(String::length));
    List<Tuple2<String, Integer>> pairs =
        IntStream.range(0, 20_000)
            .mapToObj(i -> new Tuple2<>(i % 7 == 0 ? null : "x".repeat(i % 13), i))
            .toList();
    try (Workbench bench = new Workbench(Workbench.TINY)) {
      assertThat(sort(bench, new Arrangement.Sorted(order, true), pairs))
          .isEqualTo(pairs.stream().sorted(Comparator.comparing(Tuple2::_1, order)).toList());
      assertThat(bench.workspace.metrics().spilledBytes).isPositive();
    }
  }

  @Test
  void manyPairsKeepTheOrderOfEqualKeysUnderAComparator() throws IOException {
    Comparator<Integer> order = Comparator.comparing(key -> key / 3);
    SplittableRandom random = new SplittableRandom(5);
    List<Tuple2<Integer, Integer>> pairs =
        IntStream.range(0, 50_000)
            .mapToObj(i -> new Tuple2<>(random.nextBoolean() ? 77 : random.nextInt(9000), i))
            .toList();
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      assertThat(sort(bench, new Arrangement.Sorted(order, false), pairs))
          .isEqualTo(
              pairs.stream().sorted(Comparator.comparing(Tuple2::_1, order.reversed())).toList());
    }
  }

  @Test
  void aKeyAndValueThatAreOneObjectStayOne() throws IOException {
    StringBuilder both = new StringBuilder("same");
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      Tuple2<?, ?> pair =
          sort(bench, new Arrangement.Sorted(null, true), List.of(new Tuple2<>(both, both))).get(0);
      assertThat(pair._1()).isSameAs(pair._2()).hasToString("same");
    }
  }

  private static List<Tuple2<?, ?>> sort(
      Workbench bench, Arrangement.Sorted sorted, List<? extends Tuple2<?, ?>> pairs) {
    return Workbench.pairs(Sorting.of(bench.workspace, sorted, Workbench.live(pairs)));
  }
}
