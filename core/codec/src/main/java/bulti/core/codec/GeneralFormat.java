package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes, more slowly, the whole records in which some class has no {@link Form}. */
interface GeneralFormat {
  /** Returns whether the bytes may depend on a {@link HashOrder}. */
  boolean write(Object record, ByteOutput out) throws IOException;

  /** Reads from bytes that are known to be undamaged. */
  @Nullable Object read(byte[] bytes, int from, int count) throws IOException;
}
