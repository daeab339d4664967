package bulti.core.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RangeIndexTest {
  @Test
  @SuppressWarnings("unchecked")
  void aRangeThatItNamesIsTheOneThatComparingFinds() {
    SplittableRandom random = new SplittableRandom(1);
    List<Object> longs = List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L);
    List<Object> doubles = List.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY);
    List<Supplier<Object>> kinds =
        List.of(
            () -> random.nextInt() >> random.nextInt(32),
            () -> random.nextInt(9) == 0 ? longs.get(random.nextInt(3)) : random.nextLong(),
            () -> random.nextInt(9) == 0 ? doubles.get(random.nextInt(4)) : random.nextGaussian(),
            () -> (random.nextInt(99) == 0 ? "https://" : "https://host/") + random.nextInt(9999),
            () -> {
              StringBuilder text = new StringBuilder();
              for (int i = random.nextInt(10); i > 0; i--) {
                text.append("\0abcdefghþÿ\u0100\uFFFF".charAt(random.nextInt(13)));
              }
              return text.toString();
            });
    for (Supplier<Object> keys : kinds) {
      int named = 0;
      for (int size = 0; size < 40; size++) {
        Object[] bounds = Stream.generate(keys).limit(size).distinct().sorted().toArray();
        RangeIndex index = new RangeIndex(bounds);
        for (int i = 0; i < 200; i++) {
          Object key = i < bounds.length ? bounds[i] : keys.get();
          if (index.range(key) != RangeIndex.UNKNOWN) {
            named++;
            assertThat(index.range(key))
                .isEqualTo(
                    Keys.range(key, bounds, (a, b) -> ((Comparable<Object>) a).compareTo(b)));
          }
        }
        assertThat(index.range(null)).isEqualTo(RangeIndex.UNKNOWN);
        assertThat(index.range('x')).isEqualTo(RangeIndex.UNKNOWN);
      }
      assertThat(named).isGreaterThan(4000);
    }
  }
}
