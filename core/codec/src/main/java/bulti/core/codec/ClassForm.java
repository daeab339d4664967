package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import java.lang.reflect.Proxy;

/** A {@code Class} as a value. */
final class ClassForm extends Form {
  private final NumberedClasses classes;

  ClassForm(NumberedClasses classes) {
    super(Class.class, Identity.NONE, true);
    this.classes = classes;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    Class<?> named = (Class<?>) value;
    if (named.isHidden() || Proxy.isProxyClass(named)) {
      writer.giveUp();
    } else {
      out.writeCount(classes.numberOf(named, NumberedClasses.CONSTANT, 0));
    }
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    return classes.resolve(in.readCount(), NumberedClasses.CONSTANT);
  }
}
