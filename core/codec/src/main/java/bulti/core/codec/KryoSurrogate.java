package bulti.core.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** A class that has a {@link Surrogate}, in Kryo's format. */
final class KryoSurrogate extends Serializer<Object> {
  private final Surrogate surrogate;

  KryoSurrogate(Surrogate surrogate) {
    this.surrogate = surrogate;
  }

  @Override
  public void write(Kryo kryo, Output output, Object value) {
    ((ApplicationKryo) kryo).writeInPlaceOf(value, surrogate.describe(value), output);
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<Object> type) {
    return surrogate.rebuild(kryo.readClassAndObject(input));
  }
}
