package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array of references. */
final class ObjectArrayForm extends Form {
  private final Class<?> elementType;

  ObjectArrayForm(Class<?> type) {
    super(type, Identity.BEFORE_PARTS, false);
    elementType = type.getComponentType();
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    @Nullable Object[] elements = (Object[]) value;
    out.writeCount(elements.length);
    for (Object element : elements) {
      writer.write(element, out);
    }
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    @Nullable Object[] elements = (Object[]) Array.newInstance(elementType, reader.readSize(in));
    reader.made(elements);
    for (int i = 0; i < elements.length; i++) {
      elements[i] = reader.read(in);
    }
    return elements;
  }
}
