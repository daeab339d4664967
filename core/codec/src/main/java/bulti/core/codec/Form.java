package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;

/** How the instances of exactly one class are written and read. Shared by all threads. */
abstract class Form extends FormCode {
  /**
   * So that a small job does not load the {@link FormCompiler}, and the JIT compiles little twice.
   */
  static final int USES_BEFORE_COMPILING = 4000;

  /** A method handle has room for only so many arguments, and the JIT for so long a method. */
  private static final int MOST_FIELDS_COMPILED = 100;

  /** When a reader has the object, and so when the rest of the record can refer to it. */
  enum Identity {
    /** A value, which is written again each time. */
    NONE,
    /** The form calls {@link GraphReader#made} before it reads any part, so cycles work. */
    BEFORE_PARTS,
    /** A cycle through such an object is left to the {@link GeneralFormat}. */
    AFTER_PARTS
  }

  final Class<?> type;
  final Identity identity;

  /** What callers run. Threads race to replace it, which at worst happens late or twice. */
  FormCode code = this;

  private int uses;
  private final boolean flat;
  private int tag;
  private int number = -1;

  /** A form is {@code flat} if its parts are all values. It then must not call {@code made}. */
  Form(Class<?> type, Identity identity, boolean flat) {
    this.type = type;
    this.identity = identity;
    this.flat = flat;
  }

  /** A form that needs no class number. */
  Form(Class<?> type, Identity identity, int tag) {
    this(type, identity, false);
    this.tag = tag;
  }

  /** Called once, before other threads see the form. */
  final Form numberedIn(NumberedClasses classes) {
    number = classes.numberOf(numberedType(), NumberedClasses.FORM, layout());
    tag =
        number <= Scalars.LAST_OBJECT_TAG - Tags.FIRST_CLASS
            ? Tags.FIRST_CLASS + number
            : Tags.NUMBERED;
    return this;
  }

  final int number() {
    return number;
  }

  /** Whether a record of just this object can do without keeping track of references. */
  final boolean isFlat() {
    return flat && tag != Tags.NUMBERED;
  }

  final void writeTag(ByteOutput out) {
    out.writeByte(tag);
    if (tag == Tags.NUMBERED) {
      out.writeCount(number);
    }
  }

  /** The class whose number the instances carry. */
  Class<?> numberedType() {
    return type;
  }

  /** Differs between versions of the class whose bytes differ in meaning. */
  int layout() {
    return 0;
  }

  /** See {@link Codec#isCanonical}. */
  boolean isCanonical() {
    return false;
  }

  /** The form that reads what carries this class's number. */
  Form reading() {
    return this;
  }

  /** Counts a use, and says whether it is the one after which compiled code should take over. */
  final boolean becomesBusy(int fields) {
    return ++uses == USES_BEFORE_COMPILING && fields <= MOST_FIELDS_COMPILED;
  }
}
