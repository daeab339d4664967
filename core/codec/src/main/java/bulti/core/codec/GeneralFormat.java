package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes, more slowly, what has no {@link Form}: a whole record, or with Kryo also one of its
 * parts.
 */
interface GeneralFormat {
  /** Returns whether the bytes may depend on a {@link HashOrder}. */
  boolean write(Object record, ByteOutput out) throws IOException;

  /** Reads from bytes that are known to be undamaged. */
  @Nullable Object read(byte[] bytes, int from, int count) throws IOException;
}
