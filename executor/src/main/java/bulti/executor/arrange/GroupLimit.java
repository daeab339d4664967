package bulti.executor.arrange;

import bulti.core.codec.Codec;
import bulti.core.group.Group;
import bulti.executor.pair.PairReader;
import bulti.executor.pair.Spill;
import bulti.executor.table.GroupTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which groups are decoded into memory. The others stay in a file.
 *
 * @param bytes the most heap that one decoded group may take
 */
record GroupLimit(long bytes) {
  /** Cells with fewer values are never measured, unless they are all there is. */
  private static final int FEW = 16;

  boolean allows(GroupTable table, int number, int side) {
    int count = table.count(number, side);
    return fits(count, table.valueBytes())
        || (count < FEW && fits(count, count * (table.valueBytes() / table.records())))
        || table.isLive(number, side)
        || fits(count, table.valueBytes(number, side));
  }

  /** Whether this many values are too many, however small they are. */
  boolean refuses(long count) {
    return !fits(count, 0);
  }

  /** The bucket's values if they are within the limit, or else null. */
  @Nullable Group tryRead(Spill spill, int bucket, Codec codec) {
    long count = spill.pairs(bucket);
    if (refuses(count)) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    long encoded = 0;
    for (PairReader reader = spill.read(bucket); reader.next(); ) {
      encoded += reader.pair().valueLength();
      if (!fits(count, encoded)) {
        return null;
      }
      values.add(reader.pair().value(codec));
    }
    return asInATable(values);
  }

  /** Each class of group is serialized in its own way, which must not depend on what spilled. */
  private static Group asInATable(List<@Nullable Object> values) {
    if (values.size() > 1 && values.stream().allMatch(Long.class::isInstance)) {
      return Group.ofLongs(values.stream().mapToLong(Long.class::cast).toArray());
    } else if (values.size() > 1 && values.stream().allMatch(Integer.class::isInstance)) {
      return Group.ofIntegers(values.stream().mapToInt(Integer.class::cast).toArray());
    }
    return values.isEmpty() ? Group.EMPTY : Group.of(values.toArray());
  }

  /** Objects take a header each, and about twice their encoded bytes. */
  private boolean fits(long count, long encodedBytes) {
    return 48 * count + 2 * encodedBytes <= bytes;
  }
}
