package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import java.io.InputStream;

/** Lets code that reads a stream read one range of bytes after another, without locking. */
final class InputBridge extends InputStream {
  private final ByteInput source = new ByteInput();

  InputBridge redirect(byte[] bytes, int from, int count) {
    source.reset(bytes, from, from + count);
    return this;
  }

  @Override
  public int read() {
    return source.remaining() == 0 ? -1 : source.readByte();
  }

  @Override
  public int read(byte[] target, int from, int wanted) {
    int count = Math.min(wanted, source.remaining());
    System.arraycopy(source.array(), source.take(count), target, from, count);
    return count == 0 && wanted > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return source.remaining();
  }
}
