package bulti.executor.records;

import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One parent's pairs, as they reach an operator that works by key. */
public sealed interface PairInput {
  /** From a shuffle or a spill. */
  record Stored(PairReader reader) implements PairInput {}

  /** From a parent in the same stage. Its values need not be serializable unless they spill. */
  record Live(Iterator<@Nullable Object> pairs) implements PairInput {}

  /** The record as the pair that it must be. */
  static Tuple2<?, ?> pair(@Nullable Object record) {
    return (Tuple2<?, ?>)
        Objects.requireNonNull(record, "A pair RDD holds null instead of a pair.");
  }
}
