package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import java.io.OutputStream;

/** Lets code that writes to a stream append to a {@link ByteOutput}. */
final class OutputBridge extends OutputStream {
  private ByteOutput target;

  OutputBridge(ByteOutput target) {
    this.target = target;
  }

  void redirect(ByteOutput newTarget) {
    target = newTarget;
  }

  @Override
  public void write(int value) {
    target.writeByte(value);
  }

  @Override
  public void write(byte[] bytes, int from, int count) {
    target.write(bytes, from, count);
  }
}
