package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Has Kryo honour a class's own methods of serialization. */
final class KryoHooked extends Serializer<Object> {
  private final Class<?> type;
  private final @Nullable MethodHandle writeReplace;
  private final @Nullable MethodHandle readResolve;

  // Made at first use, since Kryo also asks for the serializers of classes that it only names.
  private @Nullable SerialClass serial;
  private @Nullable KryoComponents components;

  KryoHooked(Class<?> type) {
    this.type = type;
    writeReplace = Hooks.writeReplace(type);
    readResolve = Hooks.readResolve(type);
  }

  @Override
  public void write(Kryo kryo, Output output, Object value) {
    ApplicationKryo application = (ApplicationKryo) kryo;
    Object written = writeReplace == null ? value : Hooks.call(writeReplace, value);
    if (writeReplace != null) {
      output.writeBoolean(written != null && written.getClass() == type);
    }
    if (written == null || written.getClass() != type) {
      application.writeInPlaceOf(value, written, output);
    } else if (type.isRecord()) {
      components().write(kryo, output, written);
    } else {
      serial().write(written, new Target(application, output));
    }
  }

  @Override
  public @Nullable Object read(Kryo kryo, Input input, Class<Object> named) {
    if (writeReplace != null && !input.readBoolean()) {
      return kryo.readClassAndObject(input);
    }
    ApplicationKryo application = (ApplicationKryo) kryo;
    Object value =
        type.isRecord()
            ? components().read(kryo, input, named)
            : serial().read(new Source(application, input));
    Object resolved = readResolve == null ? value : Hooks.call(readResolve, value);
    if (!type.isRecord()) {
      application.references().resolve(value, resolved);
    }
    return resolved;
  }

  private SerialClass serial() {
    if (serial == null) {
      serial = KryoRules.serialClass(type);
    }
    return serial;
  }

  private KryoComponents components() {
    if (components == null) {
      components = new KryoComponents(type);
    }
    return components;
  }

  private record Target(ApplicationKryo kryo, Output output) implements PartWriter {
    @Override
    public void writeCount(int count) {
      output.writeVarInt(count, true);
    }

    @Override
    public void writeBytes(byte[] bytes, int count) {
      output.writeBytes(bytes, 0, count);
    }

    @Override
    public void writePart(@Nullable Object part) {
      kryo.writeClassAndObject(output, part);
    }

    @Override
    public void writeUnshared(Object part) {
      kryo.references().forget(part);
      kryo.writeClassAndObject(output, part);
      kryo.references().forget(part);
    }

    @Override
    public void noteHashOrder() {
      kryo.noteHashOrder();
    }
  }

  private record Source(ApplicationKryo kryo, Input input) implements PartReader {
    @Override
    public int readCount() {
      return input.readVarInt(true);
    }

    @Override
    public void readBytes(int count, ByteInput block) {
      block.reset(input.readBytes(count), 0, count);
    }

    @Override
    public @Nullable Object readPart() {
      return kryo.readClassAndObject(input);
    }

    @Override
    public void made(Object object) {
      kryo.reference(object);
    }

    @Override
    public Validations validations() {
      return kryo.validations();
    }
  }
}
