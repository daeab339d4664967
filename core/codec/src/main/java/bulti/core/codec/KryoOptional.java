package bulti.core.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.Optional;

/** An {@code Optional}, whose field the JDK keeps closed. */
final class KryoOptional extends Serializer<Optional<?>> {
  @Override
  public void write(Kryo kryo, Output output, Optional<?> value) {
    kryo.writeClassAndObject(output, value.orElse(null));
  }

  @Override
  public Optional<?> read(Kryo kryo, Input input, Class<Optional<?>> type) {
    return Optional.ofNullable(kryo.readClassAndObject(input));
  }
}
