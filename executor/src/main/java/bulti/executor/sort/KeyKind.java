package bulti.executor.sort;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Raw;
import bulti.core.codec.Scalars;

/**
 * What all keys in a sort buffer are, as far as it lets their natural order be read off their
 * bytes. A key's prefix is a number that, unsigned, sorts as the key does.
 */
enum KeyKind {
  INTEGER,
  LONG,
  DOUBLE,
  /** Strings with a byte for each character. A prefix holds seven characters. */
  LATIN,
  /** Any strings. A prefix holds three UTF-16 units. */
  STRING,
  /** Keys that must be decoded and compared. */
  OBJECT;

  static KeyKind of(int tag) {
    if (Scalars.isStringTag(tag)) {
      return tag == Scalars.WIDE ? STRING : LATIN;
    } else if (Scalars.isLongTag(tag)) {
      return LONG;
    } else if (Scalars.isIntegerTag(tag)) {
      return INTEGER;
    }
    return tag == Scalars.DOUBLE ? DOUBLE : OBJECT;
  }

  /** The kind that covers keys of both kinds. */
  KeyKind with(KeyKind other) {
    return this == other ? this : isText() && other.isText() ? STRING : OBJECT;
  }

  /**
   * The prefix of the key that {@code in} stands at. For a string it is the characters after the
   * {@code depth} prefixes before it, above a byte that counts how many are left.
   */
  long prefix(ByteInput in, int depth) {
    int tag = in.readByte();
    if (isText()) {
      int length = tag >= Scalars.SHORT_LATIN ? tag - Scalars.SHORT_LATIN : in.readCount();
      return this == LATIN ? latin(in, length, depth) : units(in, tag, length, depth);
    } else if (this == DOUBLE) {
      long bits = in.readLong();
      return bits ^ (bits >> 63 | Long.MIN_VALUE);
    }
    return (this == LONG ? Scalars.readLong(tag, in) : Scalars.readInteger(tag, in))
        ^ Long.MIN_VALUE;
  }

  /** Whether keys that share this prefix are equal. */
  boolean isComplete(long prefix) {
    return !isText() || (prefix & 0xFF) <= (this == LATIN ? 7 : 3);
  }

  private boolean isText() {
    return this == LATIN || this == STRING;
  }

  /** The prefix, as for {@link #LATIN}, of the {@code length} bytes that {@code in} stands at. */
  private static long latin(ByteInput in, int length, int depth) {
    int left = length - 7 * depth;
    long characters = Raw.getBytes(in.array(), in.position() + 7 * depth, Math.min(left, 7));
    return Long.reverseBytes(characters) | Math.min(left, 8);
  }

  private static long units(ByteInput in, int tag, int length, int depth) {
    int left = length - 3 * depth;
    long prefix = Math.min(left, 4);
    for (int i = 0; i < Math.min(left, 3); i++) {
      long unit = Scalars.charAt(tag, in.array(), in.position(), 3 * depth + i);
      prefix |= unit << (48 - 16 * i);
    }
    return prefix;
  }
}
