package bulti.executor.arrange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.group.Group;
import bulti.core.plan.Arrangement;
import bulti.executor.records.Workbench;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class LargeGroupTest {
  private static final int COUNT = 20_000;

  @Test
  void aGroupPastTheBudgetIsInMemoryWhileTheHeapHasRoom() throws IOException {
    try (Workbench bench = new Workbench(Workbench.TINY, 1, 4 << 20)) {
      Iterator<Object> groups = grouping(bench, 10);
      for (int key = 0; key < 10; key++) {
        Group group = (Group) ((Tuple2<?, ?>) groups.next())._2();
        assertThat(group.iterator().next()).isSameAs(group.iterator().next());
      }
    }
  }

  @Test
  void theCacheGivesWayToAGroup() throws IOException {
    try (Workbench bench = new Workbench(1 << 20)) {
      bench.budget.evictWith(bench.budget::releaseCached);
      assertThat(bench.budget.tryCache(1 << 20)).isTrue();

      assertThat((Object) onlyGroup(bench)).isNotInstanceOf(FileGroup.class);
    }
  }

  @Test
  void aPassThatWouldMissAChangeFailsSayingSo() throws IOException {
    try (Workbench bench = new Workbench(Workbench.TINY)) {
      Group group = onlyGroup(bench);
      assertThat(sum(group)).isEqualTo(sum(group));
      group.forEach(value -> ((long[]) value)[0]++);

      assertThatThrownBy(() -> sum(group)).hasMessageContainingAll("changed a long[]", "memory");
    }
  }

  @Test
  void aChangeLongAfterAValueWasReadIsNoticed() throws IOException {
    try (Workbench bench = new Workbench(Workbench.TINY)) {
      Group group = onlyGroup(bench);
      long[] chosen = {};
      for (Object value : group) {
        chosen = ((long[]) value)[0] == COUNT / 2 ? (long[]) value : chosen;
      }
      chosen[0] = -1;

      assertThatThrownBy(() -> sum(group)).hasMessageContaining("changed a long[]");
    }
  }

  @Test
  void aGroupsFileOutlivesTheListenersButNotTheTask() throws IOException {
    try (Workbench bench = new Workbench(Workbench.TINY)) {
      bench.cachesObjects = false;
      Group[] group = new Group[1];
      bench.onCompletion(() -> assertThat(List.copyOf(group[0])).hasSize(COUNT));
      group[0] = onlyGroup(bench);
      bench.endTask();

      assertThatThrownBy(group[0]::iterator).hasMessageContaining("went with the task");
    }
  }

  private static long sum(Group group) {
    return group.stream().mapToLong(value -> ((long[]) value)[0]).sum();
  }

  private static Group onlyGroup(Workbench bench) {
    return (Group) Workbench.pairs(grouping(bench, 1)).get(0)._2();
  }

  private static Iterator<Object> grouping(Workbench bench, int keys) {
    List<Tuple2<Integer, long[]>> pairs =
        IntStream.range(0, keys * COUNT)
            .mapToObj(i -> new Tuple2<>(i % keys, new long[] {i}))
            .toList();
    return Grouping.of(
        bench.workspace, new Arrangement.Grouped(), 0, 1, true, side -> bench.stored(pairs));
  }
}
