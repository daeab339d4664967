package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import java.lang.invoke.MethodHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A class with a {@code writeReplace} method, as every serializable lambda has. */
final class ReplacedForm extends Form {
  /** Reading needs to know nothing of the class that was replaced. */
  static final Form READER = new ReplacedForm(Object.class, null, new NoForm(Object.class));

  private final @Nullable MethodHandle writeReplace;
  private final Form itself;

  ReplacedForm(Class<?> type, @Nullable MethodHandle writeReplace, Form itself) {
    super(type, Identity.AFTER_PARTS, Tags.REPLACED);
    this.writeReplace = writeReplace;
    this.itself = itself;
  }

  @Override
  Form reading() {
    return itself;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    Object replacement = Hooks.call(Objects.requireNonNull(writeReplace), value);
    if (replacement != null && replacement.getClass() == type) {
      // Java serialization asks a class for a replacement only once.
      writer.writeReplacement(replacement, itself, out);
    } else {
      writer.write(replacement, out);
    }
  }

  @Override
  @Nullable Object read(GraphReader reader, ByteInput in) {
    return reader.read(in);
  }
}
