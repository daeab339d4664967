package bulti.executor.records;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.codec.Scalars;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The layout for pairs that come back as pairs, unlike those that are grouped or combined. Where
 * key and value are both objects they may share references, so the value field holds the whole
 * tuple.
 */
public final class WholePairs {
  private WholePairs() {}

  /** Writes a pair. Only a sort needs the key field beside a whole tuple. */
  public static void write(Tuple2<?, ?> pair, boolean forSort, Codec codec, ByteOutput out) {
    Object key = pair._1();
    Object value = pair._2();
    boolean apart = Scalars.isScalar(key) || Scalars.isScalar(value);
    if (apart || forSort) {
      Fields.write(key, codec, out);
    } else {
      out.writeCount(0);
    }
    Fields.write(apart ? value : new Tuple2<>(key, value), codec, out);
  }

  public static Object read(StoredPair pair, Codec codec) {
    return isWhole(pair)
        ? Objects.requireNonNull(pair.value(codec))
        : new Tuple2<>(pair.key(codec), pair.value(codec));
  }

  /** Reads a pair whose key field is decoded already. */
  public static Object read(StoredPair pair, @Nullable Object key, Codec codec) {
    return isWhole(pair)
        ? Objects.requireNonNull(pair.value(codec))
        : new Tuple2<>(key, pair.value(codec));
  }

  private static boolean isWhole(StoredPair pair) {
    return pair.keyLength() == 0
        || !(Fields.isScalar(pair.bytes(), pair.keyAt())
            || Fields.isScalar(pair.bytes(), pair.valueAt()));
  }
}
