package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.key.Keys;

/** An enum's constants, by ordinal. */
final class EnumForm extends Form {
  private final Object[] constants;

  EnumForm(Class<?> type) {
    super(type, Identity.NONE, true);
    constants = enumOf(type).getEnumConstants();
  }

  /** A constant with a body has a class of its own. */
  private static Class<?> enumOf(Class<?> type) {
    return type.isEnum() ? type : type.getSuperclass();
  }

  @Override
  Class<?> numberedType() {
    return enumOf(type);
  }

  @Override
  int layout() {
    return Keys.hash(constants);
  }

  @Override
  boolean isCanonical() {
    return true;
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The layout ties ordinals to names.
  void write(Object value, GraphWriter writer, ByteOutput out) {
    out.writeCount(((Enum<?>) value).ordinal());
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    return constants[in.readCount()];
  }
}
