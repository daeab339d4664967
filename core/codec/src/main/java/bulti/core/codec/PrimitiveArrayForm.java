package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import java.lang.reflect.Array;
import java.util.Arrays;

/** An array of primitives: its length, then its memory. */
final class PrimitiveArrayForm extends Form {
  private final Class<?> elementType;
  private final int width;
  private final long base;

  PrimitiveArrayForm(Class<?> type) {
    super(type, Identity.AFTER_PARTS, true);
    elementType = type.getComponentType();
    width = Raw.UNSAFE.arrayIndexScale(type);
    base = Raw.UNSAFE.arrayBaseOffset(type);
  }

  @Override
  boolean isCanonical() {
    return true;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    int length = Array.getLength(value);
    long count = (long) length * width;
    out.writeCount(length);
    out.reserve(count);
    byte[] bytes = out.array();
    long at = Raw.BYTES + out.size();
    // Every NaN is written as the one NaN, as Java serialization does, so equal keys match.
    if (value instanceof double[] numbers) {
      for (int i = 0; i < length; i++) {
        Raw.UNSAFE.putLong(bytes, at + 8L * i, Double.doubleToLongBits(numbers[i]));
      }
    } else if (value instanceof float[] numbers) {
      for (int i = 0; i < length; i++) {
        Raw.UNSAFE.putInt(bytes, at + 4L * i, Float.floatToIntBits(numbers[i]));
      }
    } else {
      Raw.UNSAFE.copyMemory(value, base, bytes, at, count);
    }
    out.resize(out.size() + (int) count);
    writer.noteBulk(count);
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    int length = in.readCount();
    int from = in.take((long) length * width);
    byte[] bytes = in.array();
    if (elementType == byte.class) {
      return Arrays.copyOfRange(bytes, from, from + length);
    } else if (elementType == boolean.class) {
      boolean[] flags = new boolean[length];
      for (int i = 0; i < length; i++) {
        flags[i] = bytes[from + i] != 0;
      }
      return flags;
    }
    Object array = Array.newInstance(elementType, length);
    Raw.UNSAFE.copyMemory(bytes, Raw.BYTES + from, array, base, (long) length * width);
    return array;
  }
}
