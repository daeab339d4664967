package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** An {@code Externalizable}, or a class that has {@code writeObject} or {@code readObject}. */
final class HookedForm extends Form {
  private final SerialClass serial;
  private final @Nullable MethodHandle readResolve;

  HookedForm(Class<?> type, SerialClass serial, @Nullable MethodHandle readResolve) {
    super(type, readResolve == null ? Identity.BEFORE_PARTS : Identity.AFTER_PARTS, false);
    this.serial = serial;
    this.readResolve = readResolve;
  }

  @Override
  int layout() {
    return serial.layout();
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    // One envelope serves all the objects that nest in it.
    if (writer.enclosed) {
      serial.write(value, new Target(writer, out));
      return;
    }
    int envelope = Envelope.begin(out);
    writer.enclosed = true;
    serial.write(value, new Target(writer, out));
    writer.enclosed = false;
    Envelope.seal(out, envelope, number());
  }

  @Override
  @Nullable Object read(GraphReader reader, ByteInput in) {
    boolean enclosed = reader.enclosed;
    if (!enclosed) {
      Envelope.open(in, number());
    }
    reader.enclosed = true;
    Object value = serial.read(new Source(reader, in, identity == Identity.BEFORE_PARTS));
    Object resolved = readResolve == null ? value : Hooks.call(readResolve, value);
    reader.enclosed = enclosed;
    return resolved;
  }

  private record Target(GraphWriter writer, ByteOutput out) implements PartWriter {
    @Override
    public void writeCount(int count) {
      out.writeCount(count);
    }

    @Override
    public void writeBytes(byte[] bytes, int count) {
      out.write(bytes, 0, count);
      writer.noteBulk(count);
    }

    @Override
    public void writePart(@Nullable Object part) {
      writer.write(part, out);
    }

    @Override
    public void writeUnshared(Object part) {
      writer.giveUp();
      writer.write(part, out);
    }

    @Override
    public void noteHashOrder() {
      writer.noteHashOrder();
    }
  }

  private record Source(GraphReader reader, ByteInput in, boolean announces) implements PartReader {
    @Override
    public int readCount() {
      return in.readCount();
    }

    @Override
    public void readBytes(int count, ByteInput block) {
      int from = in.take(count);
      block.reset(in.array(), from, from + count);
    }

    @Override
    public @Nullable Object readPart() {
      return reader.read(in);
    }

    @Override
    public void made(Object object) {
      if (announces) {
        reader.made(object);
      }
    }

    @Override
    public Validations validations() {
      return reader.validations();
    }
  }
}
