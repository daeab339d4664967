package bulti.core.codec;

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
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link FirstKryoFormat} has for a class that Kryo cannot open: the application's
 * objects in it, then the rest by Java serialization.
 */
final class KryoBridge extends Serializer<Object> {
  /** Stands for an object that Kryo wrote. Its name and field are part of the checkpoint format. */
  private record Part(int index) implements Serializable {}

  @Override
  public void write(Kryo kryo, Output output, Object shell) {
    throw new UnsupportedOperationException("The first format is only read.");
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
