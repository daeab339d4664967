package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link PartWriter} wrote. */
interface PartReader {
  int readCount();

  /** Points {@code block} at the next {@code count} bytes. */
  void readBytes(int count, ByteInput block);

  @Nullable Object readPart();

  /** Lets the object's parts refer to it. */
  void made(Object object);

  Validations validations();
}
