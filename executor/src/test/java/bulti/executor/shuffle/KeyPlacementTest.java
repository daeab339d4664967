package bulti.executor.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.key.Keys;
import bulti.core.plan.Partitioning;
import bulti.executor.records.Workbench;
import bulti.executor.table.EncodedKey;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class KeyPlacementTest {
  private record ByHash(int numPartitions) implements Partitioning {
    @Override
    public int getPartition(Object key) {
      return Math.floorMod(Keys.hash(key), numPartitions);
    }

    @Override
    public boolean placesByHash() {
      return true;
    }
  }

  @Test
  void anEncodedKeyGoesWhereItsObjectWould() {
    SplittableRandom random = new SplittableRandom(1);
    EncodedKey encoded = new EncodedKey(Workbench.CODECS.newCodec());
    for (int i = 0; i < 30_000; i++) {
      Partitioning partitioning = new ByHash(random.nextBoolean() ? Integer.MAX_VALUE : 1 + i % 9);
      KeyPlacement placement = new KeyPlacement(partitioning);
      Object key = anyKey(random);
      encoded.set(key);

      assertThat(List.of(placement.of(key), placement.of(key, encoded), placement.ofCopy(encoded)))
          .as("%s", key)
          .containsOnly(partitioning.getPartition(key));
      assertThat(encoded.decode()).isEqualTo(key);
    }
  }

  private static Object anyKey(SplittableRandom random) {
    long number = random.nextLong() >> random.nextInt(Long.SIZE);
    return switch (random.nextInt(9)) {
      case 0 -> Long.valueOf(number);
      case 1 -> Integer.valueOf((int) number);
      case 2 -> Double.valueOf(number / 8.0);
      case 3 -> new Tuple2<>(text(random, 9, 256), number);
      case 4 -> number % 2 == 0 ? null : TimeUnit.DAYS;
      case 5 -> text(random, 20, 1000);
      case 6 -> text(random, 140, 256);
      default -> text(random, 20, number % 2 == 0 ? 2 : 256);
    };
  }

  private static String text(SplittableRandom random, int longest, int letters) {
    int[] codes = random.ints(random.nextInt(longest), 0, letters).toArray();
    return new String(codes, 0, codes.length);
  }
}
