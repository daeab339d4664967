package bulti.core.codec;

import bulti.core.reflect.InstanceField;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Constructor;
import java.util.List;

/** Teaches Kryo 4 a Java record. */
final class KryoComponents extends Serializer<Object> {
  private final Constructor<?> constructor;
  private final List<InstanceField> components;

  KryoComponents(Class<?> type) {
    constructor = RecordForm.canonicalConstructor(type);
    constructor.setAccessible(true);
    components = InstanceField.componentsOf(type);
  }

  @Override
  public void write(Kryo kryo, Output output, Object value) {
    for (InstanceField component : components) {
      kryo.writeClassAndObject(output, component.reflect(value));
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<Object> type) {
    Object[] arguments = new Object[components.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = kryo.readClassAndObject(input);
    }
    return Hooks.construct(constructor, arguments);
  }
}
