package bulti.core.size;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("JdkObsolete")
class ObjectSizesTest {
  record Link(Object content, Link next) {}

  private static final int COUNT = 20_000;
  private static final long BLOCK = ObjectSizes.estimate(new byte[1000]);

  @Test
  void arraysAndStringsTakeTheirContentAndAHeader() {
    assertThat(ObjectSizes.estimate(new long[1000])).isBetween(8008L, 8024L);
    assertThat(ObjectSizes.estimate("a".repeat(1000))).isBetween(1024L, 1064L);
    assertThat(ObjectSizes.estimate("불".repeat(1000))).isBetween(2024L, 2064L);
    assertThat(ObjectSizes.estimate(null)).isZero();
  }

  @Test
  void sampledCollectionsAreCloseToTheirElementsSum() {
    List<byte[]> blocks = Stream.generate(() -> new byte[1000]).limit(COUNT).toList();
    Map<Integer, byte[]> numbered = new HashMap<>();
    blocks.forEach(block -> numbered.put(numbered.size(), block));
    for (Object collection :
        List.of(
            blocks,
            new LinkedList<>(blocks),
            new LinkedHashSet<>(blocks),
            numbered,
            new TreeMap<>(numbered))) {
      assertThat(ObjectSizes.estimate(collection)).isCloseTo(COUNT * BLOCK, withinPercentage(25));
    }
    assertThat(ObjectSizes.estimateElements(blocks.toArray(), 500))
        .isCloseTo(500 * BLOCK, withinPercentage(1));
  }

  @Test
  void whatElementsShareCountsOnce() {
    byte[] shared = new byte[1 << 20];
    Object[] links = Stream.generate(() -> new Link(shared, null)).limit(COUNT).toArray();
    assertThat(ObjectSizes.estimate(links)).isBetween(1L << 20, 2L << 20);
  }

  @Test
  void longChainAndCycleEnd() {
    Link chain = null;
    for (int i = 0; i < 100_000; i++) {
      chain = new Link(null, chain);
    }
    List<Object> ring = new ArrayList<>();
    ring.add(ring);
    ring.add(chain);
    assertThat(ObjectSizes.estimate(ring))
        .isCloseTo(100_000 * ObjectSizes.estimate(new Link(null, null)), withinPercentage(1));
  }

  @Test
  void lambdaCountsItsCapturesAndNotTheProcess() {
    byte[] block = new byte[1000];
    Thread thread = Thread.currentThread();
    Supplier<Object> lambda = () -> List.of(block, thread);
    assertThat(ObjectSizes.estimate(lambda)).isBetween(BLOCK, BLOCK + 64);
  }
}
