package bulti.executor.table;

import bulti.core.codec.Scalars;
import org.jspecify.annotations.Nullable;

/** How a value is held in one long. */
enum ValueLayout {
  INTEGERS,
  LONGS,
  DOUBLES,
  NULLS,

  /** The long is only a place among objects. */
  OBJECTS;

  static ValueLayout of(@Nullable Object value) {
    if (value instanceof Integer) {
      return INTEGERS;
    } else if (value instanceof Long) {
      return LONGS;
    } else if (value instanceof Double) {
      return DOUBLES;
    }
    return value == null ? NULLS : OBJECTS;
  }

  /** The layout of the encoded value that begins with this tag. */
  static ValueLayout ofTag(int tag) {
    if (Scalars.isIntegerTag(tag)) {
      return INTEGERS;
    } else if (Scalars.isLongTag(tag)) {
      return LONGS;
    } else if (tag == Scalars.DOUBLE) {
      return DOUBLES;
    }
    return tag == Scalars.NULL ? NULLS : OBJECTS;
  }

  /** The bits of a value that is not held as an object. */
  static long unbox(@Nullable Object value) {
    if (value instanceof Integer number) {
      return number;
    } else if (value instanceof Long number) {
      return number;
    }
    return value instanceof Double number ? Double.doubleToRawLongBits(number) : 0;
  }

  @Nullable Object box(long bits) {
    if (this == INTEGERS) {
      return (int) bits;
    } else if (this == LONGS) {
      return bits;
    } else if (this == DOUBLES) {
      return Double.longBitsToDouble(bits);
    }
    return null;
  }
}
