package bulti.core.codec;

import org.jspecify.annotations.Nullable;

/** The format that carries what a {@link SerialClass} writes, and writes the objects in it. */
interface PartWriter {
  void writeCount(int count);

  void writeBytes(byte[] bytes, int count);

  void writePart(@Nullable Object part);

  /** Writes the object anew, also if the record has held it before. */
  void writeUnshared(Object part);

  /** See {@link HashOrder}. */
  void noteHashOrder();
}
