package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.closure.Closures;
import bulti.core.closure.Immutability;
import bulti.core.reflect.InstanceField;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Copies a value that a fold keeps. The program may fill the object anew for its next record, and a
 * function that adds in place must not change a cached one. A value that skips the fold is encoded
 * at once, and is safe from both.
 */
public final class ValueCopier implements UnaryOperator<@Nullable Object> {
  /** The platform's classes restore their transient fields. The program may need its own. */
  private static final ClassValue<Boolean> LOSES_FIELDS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return InstanceField.allOf(type).stream()
              .anyMatch(
                  field ->
                      field.isTransient() && !restoresFields(field.field().getDeclaringClass()));
        }
      };

  private final Codec codec;
  private final ByteOutput bytes = new ByteOutput(0);

  public ValueCopier(Codec codec) {
    this.codec = codec;
  }

  @Override
  public @Nullable Object apply(@Nullable Object value) {
    if (Immutability.isValueOrPair(value) || losesFields(value) || Closures.isImmutable(value)) {
      return value;
    }
    bytes.clear();
    try {
      codec.write(value, bytes);
    } catch (UncheckedIOException notSerializable) {
      // Only the fold's result has to be, and that may be another object.
      return value;
    }
    return codec.read(new ByteInput(bytes.array()));
  }

  private static boolean restoresFields(Class<?> type) {
    return type.getModule().isNamed() || type.getName().startsWith("scala.");
  }

  private static boolean losesFields(@Nullable Object value) {
    return value instanceof Tuple2<?, ?> pair
        ? losesFields(pair._1()) || losesFields(pair._2())
        : value != null && LOSES_FIELDS.get(value.getClass());
  }
}
