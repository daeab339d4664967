package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.key.Keys;

/**
 * A class with one instance in each process, such as a {@code case object}: the tag says it all.
 */
final class SingletonForm extends Form {
  private final Object instance;
  private final boolean canonical;

  SingletonForm(Object instance) {
    super(instance.getClass(), Identity.NONE, true);
    this.instance = instance;
    // Not so Nil, which equals every empty sequence.
    canonical = Keys.ownerOfEquals(type) == Object.class;
  }

  @Override
  boolean isCanonical() {
    return canonical;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {}

  @Override
  Object read(GraphReader reader, ByteInput in) {
    return instance;
  }
}
