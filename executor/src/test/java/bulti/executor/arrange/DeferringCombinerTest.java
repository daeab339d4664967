package bulti.executor.arrange;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.bytes.Codec;
import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.executor.records.Workbench;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.KeyResults;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class DeferringCombinerTest {
  private static final int KEYS = 20_000;
  private static final int RECORDS = 150_000;
  private static final long BUDGET = 64 << 20;

  /** Would not survive a copy. */
  private static final class Trail implements Serializable {
    private static final long serialVersionUID = 1;
    final transient List<Object> values = new ArrayList<>();
  }

  private static final Unary<Object, Trail> BEGIN = value -> add(new Trail(), value);
  private static final Binary<Trail, Object, Trail> ADD = DeferringCombinerTest::add;

  private static Trail add(Trail trail, Object value) {
    trail.values.add(value);
    return trail;
  }

  @Test
  void lateKeysAreFoldedApartWithTheirValuesInOrder() throws IOException {
    IntFunction<Object> values = i -> i % 2 == 0 ? "v" + i : new Tuple2<>(i, null);
    Map<Object, List<Object>> results = combine(ADD, values, 0);

    assertThat(results.equals(expected(values))).as("each key's values").isTrue();
    assertThat(List.copyOf(results.keySet())).isNotEqualTo(List.copyOf(expected(values).keySet()));
    assertThat(List.copyOf(combine(ADD, values, BUDGET).keySet()))
        .as("with no memory free")
        .isEqualTo(List.copyOf(results.keySet()));
  }

  @Test
  void aValueThatCannotWaitArrivesAsItIsAfterThoseThatDid() throws IOException {
    Object[] own = IntStream.range(0, 100).mapToObj(i -> new Object()).toArray();
    IntFunction<Object> values = i -> i >= 100_000 && i < 100_100 ? own[i % 100] : i;

    assertThat(combine(ADD, values, 0).equals(expected(values))).isTrue();
  }

  @Test
  void aFunctionWithStateMeetsTheRecordsInOrder() throws IOException {
    List<Object> seen = new ArrayList<>();
    Binary<Trail, Object, Trail> noting =
        (trail, value) -> {
          seen.add(value);
          return add(trail, value);
        };
    combine(noting, i -> i, 0);

    assertThat(seen.stream().map(Integer.class::cast).toList()).hasSizeGreaterThan(KEYS).isSorted();
  }

  @Test
  void storedValuesPastWhatMayWaitGoIntoTheTable() throws IOException {
    Binary<List<String>, List<String>, List<String>> lastTwo = DeferringCombinerTest::lastTwo;
    List<Tuple2<Object, List<String>>> pairs =
        IntStream.range(0, RECORDS)
            .mapToObj(i -> new Tuple2<>(keyOf(i), List.of("%120d".formatted(i))))
            .toList();
    Map<Object, List<String>> expected = new HashMap<>();
    pairs.forEach(pair -> expected.merge(pair._1(), pair._2(), DeferringCombinerTest::lastTwo));
    for (long budget : List.of(BUDGET, Workbench.AMPLE)) {
      try (Workbench bench = new Workbench(budget)) {
        Map<Object, Object> results = new HashMap<>();
        Workbench.pairs(
                Combining.of(
                    bench.workspace,
                    new Arrangement.Combined(null, lastTwo, lastTwo, true),
                    bench.stored(pairs)))
            .forEach(pair -> assertThat(results.put(pair._1(), pair._2())).isNull());

        assertThat(results.equals(expected)).isTrue();
      }
    }
  }

  @Test
  void aMergeWithStateHasMetEveryValueByTheFirstResult() throws IOException {
    List<Object> seen = new ArrayList<>();
    Binary<List<String>, List<String>, List<String>> noting =
        (before, next) -> {
          seen.add(next);
          return next;
        };
    List<Tuple2<Integer, List<String>>> pairs =
        IntStream.range(0, 2 * KEYS).mapToObj(i -> new Tuple2<>(i % KEYS, List.of("v"))).toList();
    try (Workbench bench = new Workbench(BUDGET)) {
      Combining.of(
              bench.workspace,
              new Arrangement.Combined(null, noting, noting, true),
              bench.stored(pairs))
          .next();
    }

    assertThat(seen).hasSize(KEYS);
  }

  private static List<String> lastTwo(List<String> before, List<String> next) {
    return List.of(before.get(before.size() - 1), next.get(0));
  }

  private static Object keyOf(int record) {
    int number = new SplittableRandom(record).nextInt(KEYS);
    return number % 2 == 0 ? "key" + number : new Tuple2<>("key", number);
  }

  private static Map<Object, List<Object>> expected(IntFunction<Object> values) {
    Map<Object, List<Object>> lists = new LinkedHashMap<>();
    for (int i = 0; i < RECORDS; i++) {
      lists.computeIfAbsent(keyOf(i), any -> new ArrayList<>()).add(values.apply(i));
    }
    return lists;
  }

  private static Map<Object, List<Object>> combine(
      Binary<Trail, Object, Trail> add, IntFunction<Object> values, long taken) throws IOException {
    try (Workbench bench = new Workbench(BUDGET)) {
      bench.workspace.memory().reserve().force(taken);
      Codec codec = Workbench.CODECS.newCodec();
      EncodedKey key = new EncodedKey(codec);
      var combiner =
          new DeferringCombiner(
              bench.workspace,
              new Arrangement.Combined(BEGIN, add, add, true),
              key,
              codec,
              value -> value);
      for (int i = 0; i < RECORDS; i++) {
        key.set(keyOf(i));
        combiner.add(values.apply(i));
      }
      Map<Object, List<Object>> lists = new LinkedHashMap<>();
      for (KeyResults results = combiner.finish(); results.next(); ) {
        assertThat(lists.put(key.decode(), ((Trail) results.value()).values)).isNull();
      }
      return lists;
    }
  }
}
