package bulti.core.codec;

import bulti.core.reflect.ScalaObjects;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** Keeps a Scala {@code object} single that is not {@code Serializable}. Its class says it all. */
final class KryoScalaObject extends Serializer<Object> {
  @Override
  public void write(Kryo kryo, Output output, Object value) {}

  @Override
  public Object read(Kryo kryo, Input input, Class<Object> type) {
    return ScalaObjects.instanceOf(type);
  }
}
