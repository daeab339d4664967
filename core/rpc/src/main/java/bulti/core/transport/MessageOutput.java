package bulti.core.transport;

import bulti.core.bytes.ByteOutput;
import java.util.ArrayList;
import java.util.List;

/** A message being written. Large arrays become parts of their own, and are never copied. */
final class MessageOutput {
  private static final int LONGEST_COPIED_BYTES = 4 << 10;
  private static final int FULL_BODY_BYTES = 1 << 20;

  private final ByteOutput body = new ByteOutput(256);
  private final List<byte[]> parts = new ArrayList<>();

  ByteOutput body() {
    return body;
  }

  /** Writes a number in few bytes if it is near zero. */
  void writeNumber(long value) {
    long rest = (value << 1) ^ (value >> 63);
    while ((rest & ~0x7FL) != 0) {
      body.writeByte((int) (rest | 0x80));
      rest >>>= 7;
    }
    body.writeByte((int) rest);
  }

  /** The array must not change until the message has left. */
  void writeBytes(byte[] bytes) {
    if (bytes.length > LONGEST_COPIED_BYTES || body.size() > FULL_BODY_BYTES) {
      body.writeCount(0);
      parts.add(bytes);
    } else {
      body.writeCount(bytes.length + 1);
      body.write(bytes, 0, bytes.length);
    }
  }

  /** Writes UTF-16 units one by one, which keeps a lone surrogate. */
  void writeText(String text) {
    body.writeCount(text.length());
    for (int i = 0; i < text.length(); i++) {
      body.writeCount(text.charAt(i));
    }
  }

  /** The parts, with the body last. */
  List<byte[]> finish() {
    parts.add(body.toArray());
    return parts;
  }
}
