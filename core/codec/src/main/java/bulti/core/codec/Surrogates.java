package bulti.core.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The classes that have a {@link Surrogate} under either serializer. */
final class Surrogates {
  private static final ClassValue<Optional<Surrogate>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Optional<Surrogate> computeValue(Class<?> type) {
          if (ByteBuffer.class.isAssignableFrom(type)) {
            return Optional.of(new Buffers());
          }
          // By name, since an application may bring an Avro of its own.
          return type.getName().startsWith("org.apache.avro.")
              ? Optional.ofNullable(AvroSurrogate.find(type))
              : Optional.empty();
        }
      };

  private Surrogates() {}

  static @Nullable Surrogate find(Class<?> type) {
    return BY_CLASS.get(type).orElse(null);
  }

  /** Avro's {@code bytes}. A buffer arrives on the heap. */
  private static final class Buffers implements Surrogate {
    @Override
    public Object describe(Object value) {
      ByteBuffer buffer = (ByteBuffer) value;
      byte[] content = new byte[buffer.capacity()];
      buffer.duplicate().clear().get(content);
      return new Object[] {
        content, buffer.position(), buffer.limit(), buffer.order() == ByteOrder.BIG_ENDIAN
      };
    }

    @Override
    public Object rebuild(Object description) {
      Object[] parts = (Object[]) description;
      return ByteBuffer.wrap((byte[]) parts[0])
          .limit((Integer) parts[2])
          .position((Integer) parts[1])
          .order((Boolean) parts[3] ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }
  }
}
