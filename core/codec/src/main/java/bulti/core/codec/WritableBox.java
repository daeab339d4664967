package bulti.core.codec;

import java.io.Serializable;

/** A {@code Writable} in a Java stream. Its name and fields are part of the checkpoint format. */
final class WritableBox implements Serializable {
  private static final long serialVersionUID = 1;

  private final Class<?> type;
  private final byte[] content;

  WritableBox(Class<?> type, byte[] content) {
    this.type = type;
    this.content = content;
  }

  private Object readResolve() {
    return WritableMethods.of(type).read(content, 0, content.length);
  }
}
