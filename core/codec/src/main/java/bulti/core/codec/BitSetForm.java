package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.nio.ByteBuffer;
import java.util.BitSet;

/** A {@code BitSet}, which keeps spare room only if it was given a size. */
final class BitSetForm extends Form {
  private final long sized = InstanceField.named(BitSet.class, "sizeIsSticky").offset();

  BitSetForm() {
    super(BitSet.class, Identity.AFTER_PARTS, true);
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    BitSet bits = (BitSet) value;
    long[] words = bits.toLongArray();
    int count = Raw.UNSAFE.getBoolean(bits, sized) ? bits.size() / Long.SIZE : words.length;
    out.writeCount(count);
    for (int i = 0; i < count; i++) {
      out.writeLong(i < words.length ? words[i] : 0);
    }
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    int count = in.readCount();
    int from = in.take((long) count * Long.BYTES);
    BitSet bits = new BitSet(count * Long.SIZE);
    bits.or(BitSet.valueOf(ByteBuffer.wrap(in.array(), from, count * Long.BYTES)));
    return bits;
  }
}
