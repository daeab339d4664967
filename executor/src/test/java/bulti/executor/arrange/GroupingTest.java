package bulti.executor.arrange;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.closure.Closures;
import bulti.core.group.Group;
import bulti.core.plan.Arrangement;
import bulti.core.task.TaskMetrics;
import bulti.executor.records.PairInput;
import bulti.executor.records.Workbench;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class GroupingTest {
  @Property(tries = 60, seed = "2")
  void eachKeyGetsEachSidesValuesInOrder(@ForAll long seed, @ForAll boolean tiny)
      throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    List<List<Tuple2<Object, Integer>>> sides =
        List.of(
            AwkwardKeys.pairs(random, 4000),
            AwkwardKeys.pairs(random, 2000),
            AwkwardKeys.pairs(random, 3));
    Map<Object, List<List<Object>>> expected = new HashMap<>();
    for (int side = 0; side < 3; side++) {
      for (Tuple2<Object, Integer> pair : sides.get(side)) {
        expected
            .computeIfAbsent(
                pair._1(), key -> List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()))
            .get(side)
            .add(pair._2());
      }
    }

    try (Workbench bench = new Workbench(tiny ? Workbench.TINY : Workbench.AMPLE)) {
      List<Tuple2<?, ?>> grouped =
          Workbench.pairs(
              Grouping.of(
                  bench.workspace,
                  new Arrangement.Grouped(),
                  0,
                  3,
                  false,
                  side ->
                      side == 1 ? Workbench.live(sides.get(side)) : bench.stored(sides.get(side))));
      bench.endTask();

      Map<Object, List<List<Object>>> actual = new HashMap<>();
      for (Tuple2<?, ?> pair : grouped) {
        actual.put(pair._1(), Arrays.stream((Group[]) pair._2()).map(List::copyOf).toList());
      }
      assertThat(grouped).hasSameSizeAs(expected.keySet());
      assertThat(actual).isEqualTo(expected);
      assertThat(bench.workspace.metrics().spilledBytes > 0).isEqualTo(tiny);
    }
  }

  @Test
  void bucketsGiveTheSameGroupsInMemoryAndOnDisk() throws IOException {
    SplittableRandom random = new SplittableRandom(3);
    List<List<Tuple2<Object, Integer>>> sides = List.of(new ArrayList<>(), new ArrayList<>());
    Map<Object, List<List<Object>>> expected = new HashMap<>();
    for (int i = 0; i < 150_000; i++) {
      int number = i % 4 == 0 ? 0 : random.nextInt(20_000);
      Object key =
          number % 3 == 0
              ? number
              : number % 3 == 1 ? "a key that is not inline " + number : List.of(number);
      int side = random.nextInt(2);
      sides.get(side).add(new Tuple2<>(key, i));
      expected
          .computeIfAbsent(key, any -> List.of(new ArrayList<>(), new ArrayList<>()))
          .get(side)
          .add(i);
    }
    List<List<Object>> orders = new ArrayList<>();
    for (boolean crowded : List.of(false, true)) {
      try (Workbench bench = new Workbench(64 << 20)) {
        List<PairInput> inputs = List.of(bench.stored(sides.get(0)), bench.stored(sides.get(1)));
        long spilledBefore = bench.workspace.metrics().spilledBytes;
        bench.workspace.memory().reserve().force(crowded ? 64 << 20 : 0);
        Map<Object, List<List<Object>>> actual = new HashMap<>();
        List<Object> order = new ArrayList<>();
        for (Tuple2<?, ?> pair :
            Workbench.pairs(
                Grouping.of(bench.workspace, new Arrangement.Grouped(), 0, 2, true, inputs::get))) {
          List<List<Object>> groups = Arrays.stream((Group[]) pair._2()).map(List::copyOf).toList();
          assertThat(actual.put(pair._1(), groups)).isNull();
          order.add(List.of(pair._1(), ((Group[]) pair._2())[0].getClass()));
        }

        assertThat(actual).isEqualTo(expected);
        assertThat(bench.workspace.metrics().spilledBytes > spilledBefore).isEqualTo(crowded);
        orders.add(order);
      }
    }
    assertThat(orders.get(1)).isEqualTo(orders.get(0));
  }

  @Test
  void aKeyLargerThanMemoryCanBeIteratedAgainAfterItsTask() throws IOException {
    List<String> values = IntStream.range(0, 50_000).mapToObj(i -> "value " + i).toList();
    try (Workbench bench = new Workbench(Workbench.TINY)) {
      Group group = onlyGroup(bench, bench.stored(keyed(values)));
      bench.endTask();

      assertThat(group).isInstanceOf(FileGroup.class);
      assertThat(List.copyOf(group)).isEqualTo(values);
      assertThat(List.copyOf(group)).isEqualTo(values);
      assertThat(Closures.deserialize(Closures.serialize(group), getClass().getClassLoader()))
          .isEqualTo(Group.of(values.toArray()));
      assertThat(bench.workspace.metrics().heaviestKey)
          .isEqualTo(new TaskMetrics.HeavyKey("key", 50_000));
    }
  }

  @Test
  void aKeyThatFitsInMemoryOnlyEncodedIsReadFromAFile() throws IOException {
    List<Integer> values = IntStream.range(0, 200_000).boxed().toList();
    try (Workbench bench = new Workbench(3 << 20)) {
      Group group = onlyGroup(bench, bench.stored(keyed(values)));

      assertThat(group).isInstanceOf(FileGroup.class);
      assertThat(List.copyOf(group)).isEqualTo(values);
    }
  }

  @Test
  void keysComeInTheSameOrderWhateverElseHoldsMemory() throws IOException {
    List<Tuple2<Integer, Integer>> pairs = new ArrayList<>();
    IntStream.range(0, 3000).forEach(i -> pairs.add(new Tuple2<>(i, i)));
    try (Workbench bench = new Workbench(4 << 20)) {
      List<Tuple2<?, ?>> alone =
          Workbench.pairs(
              Grouping.of(
                  bench.workspace,
                  new Arrangement.Grouped(),
                  0,
                  1,
                  true,
                  side -> bench.stored(pairs)));
      bench.workspace.memory().reserve().force(4 << 20);

      assertThat(
              Workbench.pairs(
                  Grouping.of(
                      bench.workspace,
                      new Arrangement.Grouped(),
                      0,
                      1,
                      true,
                      side -> bench.stored(pairs))))
          .isEqualTo(alone);
    }
  }

  @Test
  void aLargeGroupsFileGoesWithATaskThatCachesNothing() throws IOException {
    try (Workbench bench = new Workbench(Workbench.TINY)) {
      bench.cachesObjects = false;
      Group group = onlyGroup(bench, bench.stored(keyed(Collections.nCopies(50_000, "value"))));
      assertThat(List.copyOf(group)).hasSize(50_000);
      bench.endTask();

      assertThat(bench.files()).isEmpty();
    }
  }

  @Test
  void aGroupOfMixedNumbersKeepsEachClass() throws IOException {
    List<Object> values = Arrays.asList(1L, 2, null, Long.MIN_VALUE, 3.0);
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      assertThat(onlyGroup(bench, bench.stored(keyed(values)))).containsExactlyElementsOf(values);
    }
  }

  @Test
  void valuesFromTheSameStageNeedNotBeSerializable() throws IOException {
    List<Object> values = List.of(new Object(), new Object());
    try (Workbench bench = new Workbench(Workbench.AMPLE)) {
      assertThat(onlyGroup(bench, Workbench.live(keyed(values)))).containsExactlyElementsOf(values);
    }
  }

  private static <V> List<Tuple2<String, V>> keyed(List<V> values) {
    return values.stream().map(value -> new Tuple2<>("key", value)).toList();
  }

  private static Group onlyGroup(Workbench bench, PairInput input) {
    List<Tuple2<?, ?>> groups =
        Workbench.pairs(
            Grouping.of(
                bench.workspace,
                new Arrangement.Grouped(),
                0,
                1,
                input instanceof PairInput.Stored,
                side -> input));
    assertThat(groups).hasSize(1);
    return (Group) groups.get(0)._2();
  }
}
