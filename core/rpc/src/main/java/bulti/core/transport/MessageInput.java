package bulti.core.transport;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.DamagedDataException;
import java.util.Arrays;
import java.util.List;

/** Reads what a {@link MessageOutput} wrote. Damage gives a {@link DamagedDataException}. */
final class MessageInput {
  private final List<byte[]> parts;
  private final ByteInput body;
  private int nextPart;

  MessageInput(List<byte[]> parts) {
    this.parts = parts;
    this.body = new ByteInput(parts.get(parts.size() - 1));
  }

  ByteInput body() {
    return body;
  }

  long readNumber() {
    long bits = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = body.readByte();
      bits |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
    throw new DamagedDataException("A number is out of range.");
  }

  /** A number of elements, each of which takes a byte at least. */
  int readSize() {
    int size = body.readCount();
    if (size > body.remaining()) {
      throw new DamagedDataException(
          size + " elements cannot be in " + body.remaining() + " bytes.");
    }
    return size;
  }

  /** One of so many choices. */
  int readChoice(int choices) {
    int choice = body.readCount();
    if (choice >= choices) {
      throw new DamagedDataException("There is no choice " + choice + " among " + choices + ".");
    }
    return choice;
  }

  byte[] readBytes() {
    int length = body.readCount() - 1;
    if (length >= 0) {
      int start = body.take(length);
      return Arrays.copyOfRange(body.array(), start, start + length);
    }
    if (nextPart == parts.size() - 1) {
      throw new DamagedDataException("A part of a message is missing.");
    }
    return parts.get(nextPart++);
  }

  String readText() {
    char[] units = new char[readSize()];
    for (int i = 0; i < units.length; i++) {
      units[i] = (char) body.readCount();
    }
    return new String(units);
  }

  void requireEnd() {
    if (body.remaining() > 0 || nextPart < parts.size() - 1) {
      throw new DamagedDataException("A message goes on past its end.");
    }
  }
}
