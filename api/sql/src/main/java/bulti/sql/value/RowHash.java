package bulti.sql.value;

import bulti.sql.type.MapValue;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Murmur3 hash that Spark's {@code hash} gives, and by which it places repartitioned rows. */
public final class RowHash {
  private static final int SEED = 42;

  private RowHash() {}

  public static int of(@Nullable Object[] values, List<SqlType> types) {
    return fields(values, types, SEED);
  }

  private static int fields(@Nullable Object[] values, List<SqlType> types, int seed) {
    int hash = seed;
    for (int i = 0; i < values.length; i++) {
      hash = value(values[i], types.get(i), hash);
    }
    return hash;
  }

  private static int value(@Nullable Object value, SqlType type, int seed) {
    if (value == null) {
      return seed;
    } else if (value instanceof String text) {
      return bytes(text.getBytes(StandardCharsets.UTF_8), seed);
    } else if (value instanceof byte[] binary) {
      return bytes(binary, seed);
    } else if (value instanceof Long number) {
      return wide(number, seed);
    } else if (value instanceof Double number) {
      return wide(Double.doubleToLongBits(number + 0d), seed);
    } else if (value instanceof Float number) {
      return narrow(Float.floatToIntBits(number + 0f), seed);
    } else if (value instanceof Boolean truth) {
      return narrow(truth ? 1 : 0, seed);
    } else if (type instanceof SqlDecimal decimal) {
      BigInteger digits = ((BigDecimal) value).unscaledValue();
      return decimal.precision() <= 18
          ? wide(digits.longValue(), seed)
          : bytes(digits.toByteArray(), seed);
    } else if (value instanceof Number number) {
      return narrow(number.intValue(), seed);
    } else if (type instanceof SqlMap map) {
      MapValue entries = (MapValue) value;
      int hash = seed;
      for (int i = 0; i < entries.size(); i++) {
        hash = value(entries.values()[i], map.value(), value(entries.keys()[i], map.key(), hash));
      }
      return hash;
    }
    Object[] parts = (Object[]) value;
    return type instanceof SqlArray array
        ? fields(parts, Collections.nCopies(parts.length, array.element()), seed)
        : fields(parts, ((SqlStruct) type).types(), seed);
  }

  private static int narrow(int number, int seed) {
    return finish(mix(seed, number), Integer.BYTES);
  }

  private static int wide(long number, int seed) {
    int hash = mix(mix(seed, (int) number), (int) (number >>> 32));
    return finish(hash, Long.BYTES);
  }

  /** Each byte after the last whole word counts as a word. */
  private static int bytes(byte[] bytes, int seed) {
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int hash = seed;
    while (words.hasRemaining()) {
      hash = mix(hash, words.remaining() < Integer.BYTES ? words.get() : words.getInt());
    }
    return finish(hash, bytes.length);
  }

  private static int mix(int hash, int word) {
    int scrambled = Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593;
    return Integer.rotateLeft(hash ^ scrambled, 13) * 5 + 0xE6546B64;
  }

  private static int finish(int hash, int length) {
    int mixed = hash ^ length;
    mixed = (mixed ^ mixed >>> 16) * 0x85EBCA6B;
    mixed = (mixed ^ mixed >>> 13) * 0xC2B2AE35;
    return mixed ^ mixed >>> 16;
  }
}
