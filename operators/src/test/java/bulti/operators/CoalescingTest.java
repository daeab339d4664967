package bulti.operators;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.plan.Routes;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CoalescingTest {
  private static List<List<Integer>> groups(Routes routes) {
    return IntStream.range(0, routes.partitions())
        .mapToObj(group -> routes.inputs(group).stream().map(Routes.Slice::partition).toList())
        .toList();
  }

  @Test
  void partitionsWithNoHostStayInOrder() {
    assertThat(groups(Coalescing.group(7, 3, partition -> List.of())))
        .hasToString("[[0, 1], [2, 3], [4, 5, 6]]");
  }

  @Test
  void partitionsOnOneHostStayTogether() {
    assertThat(groups(Coalescing.group(9, 3, partition -> List.of("host" + partition % 3))))
        .hasToString("[[0, 3, 6], [1, 4, 7], [2, 5, 8]]");
  }

  @Test
  void groupsAreEvenWhereHostsAreNot() {
    assertThat(
            groups(
                Coalescing.group(8, 4, partition -> List.of(partition == 3 ? "rare" : "common"))))
        .allMatch(group -> group.size() == 2);
  }

  @Test
  void partitionsThatEveryHostHoldsStayInOrder() {
    assertThat(groups(Coalescing.group(4, 2, partition -> List.of("a", "b"))))
        .hasToString("[[0, 1], [2, 3]]");
  }

  @Test
  void thereAreNeverMoreGroupsThanPartitions() {
    assertThat(groups(Coalescing.group(2, 5, partition -> List.of("host" + (1 - partition)))))
        .hasToString("[[0], [1]]");
  }
}
