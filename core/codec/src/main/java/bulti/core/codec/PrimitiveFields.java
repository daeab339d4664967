package bulti.core.codec;

import static bulti.core.bytes.Raw.UNSAFE;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.reflect.InstanceField;
import java.util.ArrayList;
import java.util.List;

/** A class's primitive fields, which are copied bit for bit into one block, the widest first. */
final class PrimitiveFields {
  private final List<InstanceField> inOrder = new ArrayList<>();
  private final long[] offsets;

  // Where each sort ends: those of eight bytes, of four, of two, and bytes. Booleans follow.
  private final int eights;
  private final int fours;
  private final int twos;
  private final int ones;

  private final int blockBytes;

  PrimitiveFields(List<InstanceField> fields) {
    eights = collect(fields, long.class, double.class);
    fours = collect(fields, int.class, float.class);
    twos = collect(fields, short.class, char.class);
    ones = collect(fields, byte.class, byte.class);
    offsets = new long[collect(fields, boolean.class, boolean.class)];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = inOrder.get(i).offset();
    }
    blockBytes = startOf(offsets.length);
  }

  List<InstanceField> inOrder() {
    return inOrder;
  }

  int blockBytes() {
    return blockBytes;
  }

  /** Where in the block the field with this index lies. */
  int startOf(int index) {
    return 4 * Math.min(index, eights) + 2 * Math.min(index, fours) + Math.min(index, twos) + index;
  }

  void write(Object owner, ByteOutput out) {
    long at = FormCode.writeBlock(blockBytes, out);
    byte[] bytes = out.array();
    long[] fields = offsets;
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
    long at = FormCode.readBlock(blockBytes, in);
    long[] fields = offsets;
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

  private int collect(List<InstanceField> fields, Class<?> first, Class<?> second) {
    for (InstanceField field : fields) {
      if (field.type() == first || field.type() == second) {
        inOrder.add(field);
      }
    }
    return inOrder.size();
  }
}
