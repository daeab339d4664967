package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.NotActiveException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stream that one object's {@code writeObject} or {@code writeExternal} is given. It passes on
 * blocks of bytes and objects, each behind a mark, and a mark at the end of each class's share.
 */
final class HookOutput extends ObjectOutputStream {
  static final int END = 0;
  static final int OBJECT = 1;

  /** Plus the number of bytes. */
  static final int BLOCK = 2;

  private final PartWriter target;
  private final Object owner;
  private final ByteOutput block = new ByteOutput(32);
  private final DataOutputStream data = new DataOutputStream(new OutputBridge(block));
  private List<SerialField> fields = List.of();
  private @Nullable Values given;
  private int elements;
  private boolean onlyScalars = true;

  HookOutput(PartWriter target, Object owner) throws IOException {
    this.target = target;
    this.owner = owner;
  }

  /** Begins the share of the class that has these fields. */
  void begin(List<SerialField> classFields) {
    fields = classFields;
    given = null;
  }

  void end() {
    endBlock();
    target.writeCount(END);
    // A class that lists objects by itself may be walking a hash table.
    if (elements > 1 && !onlyScalars) {
      target.noteHashOrder();
    }
  }

  void writeField(@Nullable Object value) {
    endBlock();
    target.writeCount(OBJECT);
    target.writePart(value);
  }

  @Override
  protected void writeObjectOverride(@Nullable Object part) {
    elements++;
    onlyScalars &= Scalars.isScalar(part);
    writeField(part);
  }

  @Override
  public void writeUnshared(@Nullable Object part) {
    if (part == null || Scalars.isScalar(part)) {
      writeObjectOverride(part);
    } else {
      endBlock();
      target.writeCount(OBJECT);
      target.writeUnshared(part);
    }
  }

  @Override
  public void defaultWriteObject() throws IOException {
    for (SerialField field : fields) {
      field.write(field.get(owner), this);
    }
  }

  @Override
  public PutField putFields() {
    if (given == null) {
      given = new Values();
    }
    return given;
  }

  @Override
  public void writeFields() throws IOException {
    Values put = given;
    if (put == null) {
      throw new NotActiveException("no current PutField object");
    }
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).write(put.values[i], this);
    }
  }

  @Override
  public void reset() throws IOException {
    throw new IOException("stream active");
  }

  @Override
  public void useProtocolVersion(int version) {}

  @Override
  public void flush() {}

  @Override
  public void close() {}

  @Override
  public void write(int value) {
    block.writeByte(value);
  }

  @Override
  public void write(byte[] bytes) {
    block.write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int count) {
    block.write(bytes, from, count);
  }

  @Override
  public void writeBoolean(boolean value) throws IOException {
    data.writeBoolean(value);
  }

  @Override
  public void writeByte(int value) throws IOException {
    data.writeByte(value);
  }

  @Override
  public void writeShort(int value) throws IOException {
    data.writeShort(value);
  }

  @Override
  public void writeChar(int value) throws IOException {
    data.writeChar(value);
  }

  @Override
  public void writeInt(int value) throws IOException {
    data.writeInt(value);
  }

  @Override
  public void writeLong(long value) throws IOException {
    data.writeLong(value);
  }

  @Override
  public void writeFloat(float value) throws IOException {
    data.writeFloat(value);
  }

  @Override
  public void writeDouble(double value) throws IOException {
    data.writeDouble(value);
  }

  @Override
  public void writeBytes(String value) throws IOException {
    data.writeBytes(value);
  }

  @Override
  public void writeChars(String value) throws IOException {
    data.writeChars(value);
  }

  @Override
  public void writeUTF(String value) throws IOException {
    data.writeUTF(value);
  }

  private void endBlock() {
    if (block.size() > 0) {
      target.writeCount(BLOCK + block.size());
      target.writeBytes(block.array(), block.size());
      block.clear();
    }
  }

  private final class Values extends PutField {
    final @Nullable Object[] values = new Object[fields.size()];

    @Override
    public void put(String name, boolean value) {
      values[SerialField.indexOf(fields, name, boolean.class)] = value;
    }

    @Override
    public void put(String name, byte value) {
      values[SerialField.indexOf(fields, name, byte.class)] = value;
    }

    @Override
    public void put(String name, char value) {
      values[SerialField.indexOf(fields, name, char.class)] = value;
    }

    @Override
    public void put(String name, short value) {
      values[SerialField.indexOf(fields, name, short.class)] = value;
    }

    @Override
    public void put(String name, int value) {
      values[SerialField.indexOf(fields, name, int.class)] = value;
    }

    @Override
    public void put(String name, long value) {
      values[SerialField.indexOf(fields, name, long.class)] = value;
    }

    @Override
    public void put(String name, float value) {
      values[SerialField.indexOf(fields, name, float.class)] = value;
    }

    @Override
    public void put(String name, double value) {
      values[SerialField.indexOf(fields, name, double.class)] = value;
    }

    @Override
    public void put(String name, @Nullable Object value) {
      values[SerialField.indexOf(fields, name, Object.class)] = value;
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public void write(ObjectOutput out) throws IOException {
      writeFields();
    }
  }
}
