package bulti.executor.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.plan.Arrangement;
import bulti.executor.records.Workbench;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class FingerprintTest {
  /** Hashes by identity, as an enum does, so each set of them has an order of its own. */
  private static final class Tag implements Serializable {
    @SuppressWarnings("UnusedVariable") // It is serialized.
    final int number;

    Tag(int number) {
      this.number = number;
    }
  }

  private static List<Tuple2<Integer, Object>> pairs() {
    List<Tuple2<Integer, Object>> pairs = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      pairs.add(new Tuple2<>(i, i % 3 == 0 ? "text" + i : tags(i, 1, 2)));
    }
    return pairs;
  }

  private static Set<Tag> tags(int... numbers) {
    return new HashSet<>(IntStream.of(numbers).mapToObj(Tag::new).toList());
  }

  @Test
  void followsTheContentOfHashTablesAndNotTheirOrder() throws IOException {
    try (ShuffleTest.Hosts hosts = new ShuffleTest.Hosts(Workbench.TINY, Workbench.AMPLE)) {
      for (Arrangement arrangement :
          List.of(new Arrangement.AsWritten(), new Arrangement.Grouped())) {
        long first = hosts.write(0, arrangement, pairs()).fingerprint();
        assertThat(hosts.write(1, arrangement, pairs()).fingerprint()).isEqualTo(first);

        for (Tuple2<Integer, Object> other :
            List.<Tuple2<Integer, Object>>of(
                new Tuple2<>(700, tags(700, 1, 3)),
                new Tuple2<>(703, tags(700, 1, 2)),
                new Tuple2<>(699, "other"))) {
          List<Tuple2<Integer, Object>> changed = pairs();
          changed.set(Math.min(other._1(), 700), other);
          assertThat(hosts.write(1, arrangement, changed).fingerprint()).isNotEqualTo(first);
        }
      }
    }
  }
}
