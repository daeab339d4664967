package bulti.sql.execution;

import bulti.core.key.Keys;
import bulti.core.plan.Partitioning;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.value.KeyBytes;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the shuffle's key of a row. Each task has its own copy. */
final class RowKeys implements Serializable {
  private static final long serialVersionUID = 1;

  private final RowEvaluator[] parts;
  private final boolean[] matchesNull;
  private final boolean plain;
  private final KeyBytes bytes = new KeyBytes();

  /** Keys in which null is a value like any other. */
  RowKeys(Rows rows, List<Term> terms) {
    this(rows, terms, Collections.nCopies(terms.size(), true));
  }

  /** Keys that are null if a part is, unless nulls match in that part. */
  RowKeys(Rows rows, List<Term> terms, List<Boolean> nullsMatch) {
    parts = rows.evaluators().of(terms);
    matchesNull = new boolean[parts.length];
    for (int i = 0; i < parts.length; i++) {
      matchesNull[i] = nullsMatch.get(i);
    }
    plain = parts.length == 1 && KeyBytes.isOwnKey(terms.get(0).type());
  }

  /** Whether the key is the one part's value itself. */
  boolean isPlain() {
    return plain;
  }

  @Nullable Object of(@Nullable Object[] row) {
    return plain ? parts[0].evaluate(row) : matching(row);
  }

  /** As {@link #of}, but null only for a row that matches none. */
  @Nullable Object matching(@Nullable Object[] row) {
    if (plain && !matchesNull[0]) {
      return parts[0].evaluate(row);
    }
    for (int i = 0; i < parts.length; i++) {
      Object value = parts[i].evaluate(row);
      if (value == null && !matchesNull[i]) {
        String unused = bytes.take();
        return null;
      }
      bytes.add(value);
    }
    return bytes.take();
  }

  /** Places keys by a hash that is mixed, since ids often share their low bits. */
  record ByHash(int numPartitions) implements Partitioning {
    @Override
    public int getPartition(@Nullable Object key) {
      long mixed = Integer.toUnsignedLong(Keys.hash(key) * 0x2C1B3C6D);
      return (int) ((mixed * numPartitions) >>> Integer.SIZE);
    }
  }
}
