package bulti.core.closure;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Java serialization of functions and plans. */
public final class Closures {
  private Closures() {}

  /**
   * Serializes an object graph.
   *
   * @throws NotSerializableException naming the fields that lead to the culprit
   */
  public static byte[] serialize(Object root) throws IOException {
    return write(root, null);
  }

  /** As {@link #serialize(Object)}, writing for each object what {@code replacer} makes of it. */
  public static byte[] serialize(Object root, UnaryOperator<Object> replacer) throws IOException {
    return write(root, replacer);
  }

  /** Reads an object graph. A class that {@code loader} lacks is named in the exception. */
  public static Object deserialize(byte[] bytes, ClassLoader loader) throws IOException {
    try (ResolvingInput in = new ResolvingInput(new ByteArrayInputStream(bytes), loader)) {
      return Objects.requireNonNull(in.readGraph());
    }
  }

  /**
   * Whether nothing in this function or object can ever change, so that tasks may share it: all its
   * fields are final, and hold primitives, strings, boxes, enums and such objects. It is also
   * certain to be serializable, and a copy would hold just what it does.
   */
  public static boolean isImmutable(@Nullable Object code) {
    return Immutability.holdsFor(code);
  }

  private static byte[] write(Object root, @Nullable UnaryOperator<Object> replacer)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try (ExplainingOutput out =
        new ExplainingOutput(bytes) {
          @Override
          protected Object substitute(Object part) {
            return replacer == null ? part : replacer.apply(part);
          }
        }) {
      out.writeGraph(root);
    }
    return bytes.toByteArray();
  }
}
