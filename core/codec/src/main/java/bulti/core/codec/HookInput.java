package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.ObjectStreamClass;
import java.io.OptionalDataException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stream from which one object's hooks read what they wrote to a {@link HookOutput}. */
final class HookInput extends ObjectInputStream {
  private static final int UNREAD = -1;

  private final PartReader source;
  private final Object owner;
  private final ByteInput block = new ByteInput();
  private final DataInputStream data = new DataInputStream(this);
  private Class<?> level = Object.class;
  private List<SerialField> fields = List.of();

  /** The mark that follows the block. */
  private int mark = UNREAD;

  HookInput(PartReader source, Object owner) throws IOException {
    this.source = source;
    this.owner = owner;
  }

  /** Begins the share of this class. */
  void begin(Class<?> type, List<SerialField> classFields) {
    level = type;
    fields = classFields;
  }

  /** Steps over what the class left unread. Later objects may refer to those in it. */
  void end() {
    while (true) {
      if (available() > 0) {
        block.take(block.remaining());
      } else if (mark == HookOutput.OBJECT) {
        mark = UNREAD;
        source.readPart();
      } else {
        mark = UNREAD;
        return;
      }
    }
  }

  @Override
  protected @Nullable Object readObjectOverride() throws OptionalDataException {
    if (available() > 0 || mark == HookOutput.END) {
      throw Hooks.noObjectAhead(block.remaining());
    }
    mark = UNREAD;
    return source.readPart();
  }

  @Override
  public @Nullable Object readUnshared() throws OptionalDataException {
    return readObjectOverride();
  }

  @Override
  public void defaultReadObject() throws IOException {
    for (SerialField field : fields) {
      field.set(owner, field.read(this));
    }
  }

  @Override
  public GetField readFields() throws IOException {
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = fields.get(i).read(this);
    }
    return new Values(level, fields, values);
  }

  @Override
  public void registerValidation(ObjectInputValidation validation, int priority) {
    source.validations().add(validation, priority);
  }

  @Override
  public int available() {
    if (block.remaining() == 0 && mark == UNREAD) {
      int next = source.readCount();
      if (next >= HookOutput.BLOCK) {
        source.readBytes(next - HookOutput.BLOCK, block);
      } else {
        mark = next;
      }
    }
    return block.remaining();
  }

  @Override
  public int read() {
    return available() == 0 ? -1 : block.readByte();
  }

  @Override
  public int read(byte[] target, int from, int wanted) {
    int count = Math.min(wanted, available());
    System.arraycopy(block.array(), block.take(count), target, from, count);
    return count == 0 && wanted > 0 ? -1 : count;
  }

  @Override
  public void close() {}

  @Override
  public boolean readBoolean() throws IOException {
    return data.readBoolean();
  }

  @Override
  public byte readByte() throws IOException {
    return data.readByte();
  }

  @Override
  public int readUnsignedByte() throws IOException {
    return data.readUnsignedByte();
  }

  @Override
  public char readChar() throws IOException {
    return data.readChar();
  }

  @Override
  public short readShort() throws IOException {
    return data.readShort();
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return data.readUnsignedShort();
  }

  @Override
  public int readInt() throws IOException {
    return data.readInt();
  }

  @Override
  public long readLong() throws IOException {
    return data.readLong();
  }

  @Override
  public float readFloat() throws IOException {
    return data.readFloat();
  }

  @Override
  public double readDouble() throws IOException {
    return data.readDouble();
  }

  @Override
  public String readUTF() throws IOException {
    return data.readUTF();
  }

  @Override
  public void readFully(byte[] target) throws IOException {
    data.readFully(target);
  }

  @Override
  public void readFully(byte[] target, int from, int count) throws IOException {
    data.readFully(target, from, count);
  }

  @Override
  public int skipBytes(int count) throws IOException {
    return data.skipBytes(count);
  }

  @Override
  @SuppressWarnings("deprecation") // A hook may call it all the same.
  public @Nullable String readLine() throws IOException {
    return data.readLine();
  }

  private static final class Values extends GetField {
    private final Class<?> level;
    private final List<SerialField> fields;
    private final @Nullable Object[] values;

    Values(Class<?> level, List<SerialField> fields, @Nullable Object[] values) {
      this.level = level;
      this.fields = fields;
      this.values = values;
    }

    @Override
    public ObjectStreamClass getObjectStreamClass() {
      return ObjectStreamClass.lookup(level);
    }

    @Override
    public boolean defaulted(String name) {
      // Both ends have the same version of the class, so any field that it knows was written.
      SerialField.indexOf(fields, name, null);
      return false;
    }

    @Override
    public boolean get(String name, boolean absent) {
      return (Boolean) primitive(name, boolean.class);
    }

    @Override
    public byte get(String name, byte absent) {
      return (Byte) primitive(name, byte.class);
    }

    @Override
    public char get(String name, char absent) {
      return (Character) primitive(name, char.class);
    }

    @Override
    public short get(String name, short absent) {
      return (Short) primitive(name, short.class);
    }

    @Override
    public int get(String name, int absent) {
      return (Integer) primitive(name, int.class);
    }

    @Override
    public long get(String name, long absent) {
      return (Long) primitive(name, long.class);
    }

    @Override
    public float get(String name, float absent) {
      return (Float) primitive(name, float.class);
    }

    @Override
    public double get(String name, double absent) {
      return (Double) primitive(name, double.class);
    }

    @Override
    public @Nullable Object get(String name, @Nullable Object absent) {
      return values[SerialField.indexOf(fields, name, Object.class)];
    }

    private Object primitive(String name, Class<?> type) {
      return Objects.requireNonNull(values[SerialField.indexOf(fields, name, type)]);
    }
  }
}
