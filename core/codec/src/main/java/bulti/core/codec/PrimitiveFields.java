package bulti.core.codec;

import static bulti.core.bytes.Raw.UNSAFE;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.util.List;

/** A class's primitive fields, which are copied bit for bit into one block, the widest first. */
final class PrimitiveFields {
  /** The fields' offsets: those of eight bytes, of four, of two, bytes, and then booleans. */
  private final int[] offsets;

  // Where each sort ends in the offsets.
  private final int eights;
  private final int fours;
  private final int twos;
  private final int ones;

  private final int blockBytes;

  PrimitiveFields(List<InstanceField> fields) {
    offsets = new int[fields.size()];
    eights = collect(fields, long.class, double.class, 0);
    fours = collect(fields, int.class, float.class, eights);
    twos = collect(fields, short.class, char.class, fours);
    ones = collect(fields, byte.class, byte.class, twos);
    collect(fields, boolean.class, boolean.class, ones);
    blockBytes = 4 * eights + 2 * fours + twos + offsets.length;
  }

  void write(Object owner, ByteOutput out) {
    out.reserve(blockBytes);
    byte[] bytes = out.array();
    long at = Raw.BYTES + out.size();
    out.resize(out.size() + blockBytes);
    int[] fields = offsets;
    // One loop with tests, since several short loops each cost more to enter than to run.
    for (int i = 0; i < fields.length; i++) {
      if (i < eights) {
        UNSAFE.putLong(bytes, at, UNSAFE.getLong(owner, fields[i]));
        at += 8;
      } else if (i < fours) {
        UNSAFE.putInt(bytes, at, UNSAFE.getInt(owner, fields[i]));
        at += 4;
      } else if (i < twos) {
        UNSAFE.putShort(bytes, at, UNSAFE.getShort(owner, fields[i]));
        at += 2;
      } else {
        UNSAFE.putByte(bytes, at++, UNSAFE.getByte(owner, fields[i]));
      }
    }
  }

  void read(Object owner, ByteInput in) {
    byte[] bytes = in.array();
    long at = Raw.BYTES + in.take(blockBytes);
    int[] fields = offsets;
    for (int i = 0; i < fields.length; i++) {
      if (i < eights) {
        UNSAFE.putLong(owner, fields[i], UNSAFE.getLong(bytes, at));
        at += 8;
      } else if (i < fours) {
        UNSAFE.putInt(owner, fields[i], UNSAFE.getInt(bytes, at));
        at += 4;
      } else if (i < twos) {
        UNSAFE.putShort(owner, fields[i], UNSAFE.getShort(bytes, at));
        at += 2;
      } else if (i < ones) {
        UNSAFE.putByte(owner, fields[i], UNSAFE.getByte(bytes, at++));
      } else {
        UNSAFE.putBoolean(owner, fields[i], UNSAFE.getByte(bytes, at++) != 0);
      }
    }
  }

  private int collect(List<InstanceField> fields, Class<?> first, Class<?> second, int from) {
    int next = from;
    for (InstanceField field : fields) {
      if (field.type() == first || field.type() == second) {
        offsets[next++] = (int) field.offset();
      }
    }
    return next;
  }
}
