package bulti.executor.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SampledSizeTest {
  @Test
  void aHundredHotValuesAmongManySmallOnesAreCounted() {
    Object[] values = new Object[100_000];
    SampledSize size = new SampledSize();
    for (int i = 0; i < values.length; i++) {
      values[i] = new byte[0];
      size.changed(values, i + 1, i);
    }
    for (int hot = 1; hot <= 100; hot++) {
      values[hot] = new byte[200_000];
    }
    SplittableRandom random = new SplittableRandom(1);
    for (int change = 0; change < 2_000_000; change++) {
      size.changed(values, values.length, 1 + random.nextInt(100));
    }

    assertThat(size.of(values.length)).isBetween(14_000_000L, 24_000_000L);
  }
}
