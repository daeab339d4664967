package bulti.core.size;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedPartsTest {
  record Row(int id, Object model) {}

  private static final byte[][] MODELS = new byte[1000][20_000];
  private static final long SIZE = 1000 * 20_000 + 200_000 * 28;

  private static Object[] rows(int from, int to) {
    return IntStream.range(from, to).mapToObj(id -> new Row(id, MODELS[id % 1000])).toArray();
  }

  @Test
  void manySharedPartsCountOnceEach() {
    assertThat(ObjectSizes.estimate(rows(0, 200_000))).isBetween(SIZE * 3 / 4, 2 * SIZE);
  }

  @Test
  void partsThatEarlierRecordsHeldDoNotCountAgain() {
    ObjectSizes sizes = new ObjectSizes();
    long bytes = 0;
    for (int from = 0; from < 200_000; from += 100) {
      bytes += sizes.add(rows(from, from + 100));
    }
    assertThat(bytes).isBetween(SIZE * 3 / 4, SIZE * 5 / 4);
  }
}
