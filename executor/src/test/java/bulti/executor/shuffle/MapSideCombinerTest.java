package bulti.executor.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.function.Binary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Partitioning;
import bulti.executor.records.Workbench;
import bulti.executor.table.EncodedKey;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class MapSideCombinerTest {
  private static final long BUDGET = 128 << 20;
  private static final Binary<Double, Double, Double> SUM = Double::sum;

  private record Written(int partition, Object key, Object value) {}

  private record ByShard(int numPartitions) implements Partitioning {
    @Override
    public int getPartition(Object key) {
      return key instanceof Sharded sharded ? sharded.shard : 0;
    }
  }

  private static final class Sharded implements Serializable {
    private static final long serialVersionUID = 1;
    int id;
    transient int shard;

    @Override
    public boolean equals(Object other) {
      return other instanceof Sharded that && id == that.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  @Test
  void repeatsAreCombinedAfterManyDistinctKeysAndAlikeWhateverIsFree() throws IOException {
    IntFunction<Tuple2<?, ?>> pairs =
        i -> new Tuple2<>(i < 530_000 ? i : i % 20_000, 1.0 / (i + 1));
    List<Written> written = write(0, 900_000, pairs);

    assertThat(written.size()).isBetween(530_000, 620_000);
    assertThat(write(BUDGET, 900_000, pairs).equals(written)).as("the same pairs").isTrue();
  }

  @Test
  void aKeyGoesWhereItsOwnObjectWasPlacedAlsoAfterASpill() throws IOException {
    Sharded reused = new Sharded();
    for (long taken : List.of(0L, BUDGET)) {
      List<Written> written =
          write(
              taken,
              40_000,
              i -> {
                reused.id = i % 20_000;
                reused.shard = reused.id % 7;
                return new Tuple2<>(reused, 1.0);
              });

      assertThat(written)
          .hasSize(20_000)
          .allMatch(pair -> pair.partition() == ((Sharded) pair.key()).id % 7)
          .allMatch(pair -> pair.value().equals(2.0));
    }
  }

  private static List<Written> write(long taken, int count, IntFunction<Tuple2<?, ?>> pairs)
      throws IOException {
    List<Written> written = new ArrayList<>();
    try (Workbench bench = new Workbench(BUDGET, 128, 0)) {
      bench.workspace.memory().reserve().force(taken);
      EncodedKey key = new EncodedKey(Workbench.CODECS.newCodec());
      MapSideCombiner combiner =
          new MapSideCombiner(
              bench.workspace,
              new Arrangement.Combined(null, SUM, SUM, true),
              key,
              new KeyPlacement(new ByShard(7)),
              new MapSideCombiner.Output() {
                @Override
                public void seeHashed(Object seen) {}

                @Override
                public void write(int partition, Object value) {
                  written.add(new Written(partition, key.decode(), value));
                }
              });
      for (int i = 0; i < count; i++) {
        combiner.accept(pairs.apply(i));
      }
      combiner.flush();
      assertThat(bench.workspace.metrics().spilledBytes > 0).isEqualTo(taken > 0);
    }
    return written;
  }
}
