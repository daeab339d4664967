package bulti.executor.sort;

import bulti.core.bytes.Codec;
import bulti.executor.records.PairReader;
import bulti.executor.records.Spill;
import bulti.executor.records.StoredPair;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Steps through several sorted runs as one. Of equal keys, the earlier run's comes first. */
final class Merge {
  private final Codec codec;
  private final PriorityQueue<Head> heads;
  private @Nullable Head current;

  Merge(List<Spill> runs, KeyOrder order, Codec codec) {
    this.codec = codec;
    this.heads =
        new PriorityQueue<>(
            (first, second) -> {
              int byKey = order.compare(first.key, second.key);
              return byKey != 0 ? byKey : Integer.compare(first.rank, second.rank);
            });
    for (int rank = 0; rank < runs.size(); rank++) {
      offer(new Head(runs.get(rank), rank));
    }
  }

  /** Moves to the next pair, and says whether there was one. Runs are deleted as they end. */
  boolean next() {
    if (current != null) {
      offer(current);
    }
    current = heads.poll();
    return current != null;
  }

  StoredPair pair() {
    return Objects.requireNonNull(current).reader.pair();
  }

  @Nullable Object key() {
    return Objects.requireNonNull(current).key;
  }

  private void offer(Head head) {
    if (head.reader.next()) {
      head.key = head.reader.pair().key(codec);
      heads.add(head);
    } else {
      head.run.close();
    }
  }

  private static final class Head {
    final Spill run;
    final PairReader reader;
    final int rank;
    @Nullable Object key;

    Head(Spill run, int rank) {
      this.run = run;
      this.reader = run.read(0);
      this.rank = rank;
    }
  }
}
