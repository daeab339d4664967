package bulti.core.closure;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.function.UnaryOperator;

/** Java serialization of functions and plans. */
public final class Closures {
  private Closures() {}

  /**
   * Serializes an object graph.
   *
   * @throws NotSerializableException naming the fields that lead to the culprit
   */
  public static byte[] serialize(Object root) throws IOException {
    return serialize(root, part -> part);
  }

  /** As {@link #serialize(Object)}, writing for each object what {@code replacer} makes of it. */
  public static byte[] serialize(Object root, UnaryOperator<Object> replacer) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) {
            return replacer.apply(part);
          }
        }) {
      out.writeObject(root);
    }
    return bytes.toByteArray();
  }

  /** Reads an object graph. A class that {@code loader} lacks is named in the exception. */
  public static Object deserialize(byte[] bytes, ClassLoader loader) throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            return Class.forName(type.getName(), false, loader);
          }
        }) {
      return in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException("The class " + e.getMessage() + " is not in the application's jars.", e);
    }
  }
}
