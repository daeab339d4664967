package bulti.core.codec;

/** The first byte of whatever is no scalar. */
final class Tags {
  /** A plain {@code Tuple2}: its two elements. */
  static final int PAIR = Scalars.FIRST_OBJECT_TAG;

  /** The count of objects that the record had met before it first met this one. */
  static final int SEEN = PAIR + 1;

  /** A long string that the record may refer to again. */
  static final int SHARED_STRING = PAIR + 2;

  /** What an object's {@code writeReplace} method returned. */
  static final int REPLACED = PAIR + 3;

  /**
   * An {@link Envelope} with a record in its {@link GeneralFormat}, or one of its {@link
   * KryoParts}.
   */
  static final int GENERAL = PAIR + 4;

  /** A whole record that nests too deeply for a thread's usual stack. */
  static final int DEEP = PAIR + 5;

  /** A class number, then what that class's {@link Form} writes. */
  static final int NUMBERED = PAIR + 6;

  /** A whole record that is a pair of scalars, and so has no references to keep track of. */
  static final int SCALAR_PAIR = PAIR + 7;

  /** A whole record of a {@link SharingSequence}, whose objects later ones may refer to. */
  static final int SHARING = PAIR + 8;

  /** As {@link #SHARING}, and no record before it will be referred to again. */
  static final int FIRST_SHARING = PAIR + 9;

  /** The count of objects that the sequence had met before it first met this one. */
  static final int EARLIER = PAIR + 10;

  /** Plus a small class number. */
  static final int FIRST_CLASS = PAIR + 11;

  private Tags() {}

  static boolean isClass(int tag) {
    return tag >= FIRST_CLASS && tag < Scalars.SHORT_LATIN;
  }
}
