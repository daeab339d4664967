package bulti.core.bytes;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is written as its read of many bytes, through which a single byte comes too. */
public abstract class BulkInputStream extends InputStream {
  @Override
  public abstract int read(byte[] target, int from, int most) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
