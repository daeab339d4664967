package bulti.core.codec;

import bulti.core.closure.Closures;
import bulti.core.closure.ResolvingInput;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends a shell that Kryo cannot open, such as {@code List.of} or a lambda, by Java serialization,
 * and hands the application's objects inside it back to Kryo.
 */
final class KryoBridge extends Serializer<Object> {
  /** Stands for an object that Kryo wrote. Its name and field are part of the checkpoint format. */
  private record Part(int index) implements Serializable {}

  private static final ClassValue<Boolean> IS_KRYOS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          // A class that resolves itself may be the stand-in that the stream has just asked for.
          return !Serializable.class.isAssignableFrom(type)
              || !(type.isArray()
                  || KryoRules.isPlatform(type)
                  || Enum.class.isAssignableFrom(type)
                  || Hooks.readResolve(type) != null);
        }
      };

  @Override
  public void write(Kryo kryo, Output output, Object shell) {
    List<Object> parts = new ArrayList<>();
    byte[] bytes;
    try {
      bytes =
          Closures.serialize(
              shell,
              part -> {
                if (part == shell || !IS_KRYOS.get(part.getClass())) {
                  return part;
                }
                parts.add(part);
                return new Part(parts.size() - 1);
              });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    output.writeVarInt(parts.size(), true);
    for (Object part : parts) {
      kryo.writeClassAndObject(output, part);
    }
    output.writeVarInt(bytes.length, true);
    output.writeBytes(bytes);
  }

  @Override
  public @Nullable Object read(Kryo kryo, Input input, Class<Object> type) {
    Object[] parts = new Object[input.readVarInt(true)];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = kryo.readClassAndObject(input);
    }
    InputStream bytes = new ByteArrayInputStream(input.readBytes(input.readVarInt(true)));
    try (ResolvingInput in =
        new ResolvingInput(bytes, kryo.getClassLoader()) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Object resolveObject(Object read) {
            return read instanceof Part part ? parts[part.index()] : read;
          }
        }) {
      return in.readGraph();
    } catch (IOException e) {
      throw new KryoException(e.getMessage(), e);
    }
  }
}
