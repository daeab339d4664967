package bulti.core.transport;

import java.lang.reflect.Type;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one declared type are written. Both ends know the type from the port, so a
 * message holds values alone: no class, field or method names.
 */
interface WireFormat {
  void write(@Nullable Object value, MessageOutput out);

  @Nullable Object read(MessageInput in);

  /** The form of a parameter, result or field of this type. */
  static WireFormat of(Type type) {
    return WireFormats.of(type, Set.of());
  }
}
