package bulti.executor.arrange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.executor.records.PairInput;
import bulti.executor.records.Workbench;
import bulti.executor.table.UnstableHashException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class CombiningTest {
  private static final Binary<Integer, Integer, Integer> SUM = Integer::sum;

  @Property(tries = 100, seed = "1")
  void eachKeysValuesAreFoldedInOrder(@ForAll long seed, @ForAll boolean tiny, @ForAll boolean live)
      throws IOException {
    List<Tuple2<Object, Integer>> pairs = AwkwardKeys.pairs(new SplittableRandom(seed), 6000);
    Map<Object, Object> expected = new HashMap<>();
    pairs.forEach(pair -> expected.merge(pair._1(), "" + pair._2(), (a, b) -> a + "," + b));
    Unary<Object, String> create = String::valueOf;
    Binary<String, Object, String> append = (a, b) -> a + "," + b;

    try (Workbench bench = new Workbench(tiny ? Workbench.TINY : Workbench.AMPLE)) {
      List<Tuple2<?, ?>> combined =
          Workbench.pairs(
              Combining.of(
                  bench.workspace,
                  new Arrangement.Combined(create, append, append, false),
                  live ? Workbench.live(pairs) : bench.stored(pairs)));

      assertThat(combined).hasSameSizeAs(expected.keySet());
      assertThat(asMap(combined)).isEqualTo(expected);
      assertThat(bench.files()).isEmpty();
    }
  }

  @Property(tries = 100, seed = "4")
  void numbersThatWaitInBatchesAreFoldedInOrder(@ForAll long seed, @ForAll boolean mixed)
      throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    List<Unary<Integer, Object>> kinds =
        List.of(i -> i, i -> i * 5_000_000_001L, i -> i / 8.0, i -> null);
    int usual = random.nextInt(kinds.size());
    Binary<Object, Object, Object> fold =
        (a, b) -> kinds.get(usual).call(31 * Objects.hashCode(a) + Objects.hashCode(b));
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    Map<Object, Object> expected = new HashMap<>();
    for (Tuple2<Object, Integer> pair : AwkwardKeys.pairs(random, 6000)) {
      int kind = mixed && random.nextInt(2000) == 0 ? random.nextInt(kinds.size()) : usual;
      Object value = kinds.get(kind).call(pair._2());
      pairs.add(new Tuple2<>(pair._1(), value));
      Object key = pair._1();
      expected.put(key, expected.containsKey(key) ? fold.call(expected.get(key), value) : value);
    }

    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      List<Tuple2<?, ?>> combined = combine(bench, fold, pairs);

      assertThat(combined).hasSameSizeAs(expected.keySet());
      assertThat(asMap(combined)).isEqualTo(expected);
    }
  }

  @Test
  void objectsAreFoldedInOrderAndAsTheyWereGivenWhetherOrNotTheyWait() throws IOException {
    SplittableRandom random = new SplittableRandom(7);
    StringBuilder reused = new StringBuilder();
    Map<Object, Object> expected = new HashMap<>();
    Iterator<Object> pairs =
        IntStream.range(0, 30_000)
            .<Object>mapToObj(
                i -> {
                  int key = random.nextInt(5_000);
                  Object value =
                      switch (random.nextInt(300)) {
                        case 0 -> new Tuple2<>(i, reused.replace(0, 9, "" + i));
                        case 1 -> i;
                        default -> new Tuple2<>(i, "text");
                      };
                  expected.merge(key, "" + value, (a, b) -> a + "," + b);
                  return new Tuple2<>(key, value);
                })
            .iterator();
    Unary<Object, String> create = String::valueOf;
    Binary<String, Object, String> append = (a, b) -> a + "," + b;

    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      Arrangement.Combined functions = new Arrangement.Combined(create, append, append, false);
      Iterator<Object> combined =
          Combining.of(bench.workspace, functions, new PairInput.Live(pairs));

      assertThat(asMap(Workbench.pairs(combined))).isEqualTo(expected);
    }
  }

  @Test
  void aTableLargerThanItsBudgetSpillsAndStaysWithinIt() throws IOException {
    List<Tuple2<Long, Integer>> pairs =
        IntStream.range(0, 300_000).mapToObj(i -> new Tuple2<>(i % 100_000L, 1)).toList();
    try (Workbench bench = new Workbench(1 << 20)) {
      List<Tuple2<?, ?>> sums = combine(bench, SUM, pairs);

      assertThat(sums).hasSize(100_000).allMatch(sum -> sum._2().equals(3));
      assertThat(bench.workspace.metrics().spilledBytes).isPositive();
      assertThat(bench.workspace.memory().peak()).isLessThanOrEqualTo(1 << 20);
    }
  }

  @Test
  void valuesOfAlternatingClassesSpillToo() throws IOException {
    List<Tuple2<Integer, Object>> pairs =
        IntStream.range(0, 100_000)
            .mapToObj(i -> new Tuple2<Integer, Object>(i, i % 2 == 0 ? null : i))
            .toList();
    try (Workbench bench = new Workbench(1 << 20)) {
      assertThat(asMap(combine(bench, SUM, pairs)))
          .hasSize(100_000)
          .containsEntry(7, 7)
          .containsEntry(8, null);
      assertThat(bench.workspace.metrics().spilledBytes).isPositive();
    }
  }

  @Test
  void unboxedResultsSurviveAResultOfAnotherClass() throws IOException {
    Binary<Object, Object, Object> widen = (a, b) -> b.equals(0) ? null : a + "+" + b;
    List<Tuple2<String, Object>> pairs =
        List.of(
            new Tuple2<>("kept", 1),
            new Tuple2<>("text", 2),
            new Tuple2<>("null", 4),
            new Tuple2<>("long", 5L),
            new Tuple2<>("text", 3),
            new Tuple2<>("null", 0));
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      assertThat(asMap(combine(bench, widen, pairs)))
          .hasSize(4)
          .containsEntry("kept", 1)
          .containsEntry("text", "2+3")
          .containsEntry("null", null)
          .containsEntry("long", 5L);
    }
  }

  @Test
  void aKeyWithAnIdentityHashFailsNamingItsClass() throws IOException {
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      Arrangement.Combined sums = new Arrangement.Combined(null, SUM, SUM, true);
      PairInput shuffled = bench.stored(List.of(new Tuple2<>(new StringBuilder("a"), 1)));
      assertThatThrownBy(() -> Workbench.pairs(Combining.of(bench.workspace, sums, shuffled)))
          .isInstanceOf(UnstableHashException.class)
          .hasMessageContaining("java.lang.StringBuilder");
    }
  }

  private static List<Tuple2<?, ?>> combine(
      Workbench bench, Binary<?, ?, ?> function, List<? extends Tuple2<?, ?>> pairs) {
    Arrangement.Combined combined = new Arrangement.Combined(null, function, function, true);
    return Workbench.pairs(Combining.of(bench.workspace, combined, Workbench.live(pairs)));
  }

  private static Map<Object, Object> asMap(List<Tuple2<?, ?>> pairs) {
    Map<Object, Object> map = new HashMap<>();
    pairs.forEach(pair -> map.put(pair._1(), pair._2()));
    return map;
  }
}
