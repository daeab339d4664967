package bulti.operators;

import bulti.core.key.KeyParts;
import bulti.core.key.Keys;
import bulti.core.reflect.InstanceField;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A hash of 64 bits in which equal values agree. It is taken over their parts, since {@code
 * hashCode} is far from random: a million pairs of numbers below 1,000 have 32,000 hash codes
 * between them.
 */
final class WideHash {
  private static final Hasher64 HASHER = Hashing.komihash5_0();
  private static final long NULL = 0x5851F42D4C957F2DL;

  /** Past this, parts may lead in a circle. */
  private static final int DEEPEST = 16;

  private static final Pattern ADDRESS = Pattern.compile("@[0-9a-f]{5,8}(?![\\w.])");

  private static final ClassValue<Evidence> EVIDENCE =
      new ClassValue<>() {
        @Override
        protected Evidence computeValue(Class<?> type) {
          return evidenceFor(type);
        }
      };

  /** What tells values apart whose parts are not known. */
  private enum Evidence {
    HASH_CODE,
    TEXT,
    BOTH
  }

  private WideHash() {}

  static long of(@Nullable Object value) {
    return value instanceof Double number ? ofBits(number) : of(value, 0);
  }

  /** In a tuple 1, 1L and 1.0 are equal, so numbers hash by their value alone. */
  private static long of(@Nullable Object value, int depth) {
    if (value instanceof String text) {
      return HASHER.hashCharsToLong(text);
    } else if (value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte) {
      return HASHER.hashLongToLong(((Number) value).longValue());
    } else if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return number == (long) number ? HASHER.hashLongToLong((long) number) : ofBits(number);
    } else if (value instanceof Character character) {
      return HASHER.hashLongToLong(character);
    } else if (value == null) {
      return NULL;
    } else if (value instanceof byte[] bytes) {
      return HASHER.hashBytesToLong(bytes);
    } else if (value instanceof BigDecimal || value instanceof BigInteger) {
      return HASHER.hashCharsToLong(value.toString());
    } else if (value instanceof ByteBuffer buffer) {
      return of(ByteBuffer.allocate(buffer.remaining()).put(buffer.duplicate()).array(), depth);
    } else if (depth == DEEPEST) {
      return HASHER.hashLongToLong(Keys.hash(value));
    }
    KeyParts parts = Keys.parts(value);
    if (parts == null) {
      return ofOpaque(value);
    }
    long hash = 0;
    for (Object part : parts.values()) {
      long own = of(part, depth + 1);
      hash = parts.ordered() ? HASHER.hashLongLongToLong(hash, own) : hash + own;
    }
    return HASHER.hashLongLongToLong(hash, parts.kind().hashCode());
  }

  /** Beside a hash code the text only settles collisions, so it can do without its case. */
  private static long ofOpaque(Object value) {
    Evidence evidence = EVIDENCE.get(value.getClass());
    String printed = evidence == Evidence.HASH_CODE ? "" : String.valueOf(value.toString());
    String text = printed.indexOf('@') < 0 ? printed : ADDRESS.matcher(printed).replaceAll("");
    return evidence == Evidence.TEXT && text.length() == printed.length()
        ? HASHER.hashCharsToLong(text)
        : HASHER.hashLongLongToLong(Keys.hash(value), of(text.toLowerCase(Locale.ROOT), 0));
  }

  private static Evidence evidenceFor(Class<?> type) {
    try {
      Method print = type.getMethod("toString");
      // The compiler's toString shows the very components that a record's own equals sets aside.
      if (print.getDeclaringClass() == Object.class
          || (type.isRecord() && Modifier.isFinal(print.getModifiers()))) {
        return Evidence.HASH_CODE;
      }
      boolean hashesContent =
          type.getMethod("hashCode").getDeclaringClass() != Object.class
              && (type.getModule().isNamed()
                  || InstanceField.allOf(type).stream().allMatch(field -> isPlain(field.type())));
      return hashesContent ? Evidence.BOTH : Evidence.TEXT;
    } catch (NoSuchMethodException | NoClassDefFoundError absentType) {
      return Evidence.TEXT;
    }
  }

  /** Whether a field of this type is sure to hash alike in every JVM, as an enum does not. */
  private static boolean isPlain(Class<?> type) {
    return type.isArray()
        ? isPlain(type.getComponentType())
        : type.isPrimitive() || type == String.class || Number.class.isAssignableFrom(type);
  }

  private static long ofBits(double number) {
    return HASHER.hashLongLongToLong(Double.doubleToLongBits(number), 0);
  }
}
