package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.codec.Form.Identity;
import org.jspecify.annotations.Nullable;

/**
 * Writes a record's objects by their forms. When it meets what they cannot express it gives up:
 * every later call returns at once, which costs far less than an exception would.
 */
final class GraphWriter {
  /** Past this size a record notices its repeated long strings, lest they multiply it. */
  private static final int LARGE_RECORD = 4096;

  private static final int LONG_STRING = 64;

  private final Forms forms;
  private final boolean tracksReferences;
  private final SeenObjects seen = new SeenObjects();
  private final @Nullable EarlierRecords earlier;
  private final @Nullable RecordDigest digest;
  private final @Nullable KryoParts kryoParts;

  /** Whether what is being written lies in an {@link Envelope}. */
  boolean enclosed;

  private int start;
  private int depthLeft;
  private long bulk;
  private boolean inFlatRecord;
  private boolean cyclic;
  private boolean givenUp;
  private boolean tooDeep;
  private boolean hashOrder;

  /** A writer of records that stand alone. */
  GraphWriter(Forms forms, boolean tracksReferences, @Nullable KryoParts kryoParts) {
    this(forms, tracksReferences, null, null, kryoParts);
  }

  /** A writer of records that may refer to the objects of earlier ones. */
  GraphWriter(Forms forms, EarlierRecords earlier) {
    this(forms, true, earlier, null, null);
  }

  /** A writer that leaves each object to the digest, and never gives up. */
  GraphWriter(Forms forms, RecordDigest digest) {
    this(forms, false, null, digest, null);
    enclosed = true;
  }

  private GraphWriter(
      Forms forms,
      boolean tracksReferences,
      @Nullable EarlierRecords earlier,
      @Nullable RecordDigest digest,
      @Nullable KryoParts kryoParts) {
    this.forms = forms;
    this.tracksReferences = tracksReferences;
    this.earlier = earlier;
    this.digest = digest;
    this.kryoParts = kryoParts;
  }

  /** Whether records can share this value or a part of it. */
  static boolean hasIdentity(@Nullable Object value) {
    return value instanceof String text ? text.length() >= LONG_STRING : !Scalars.isScalar(value);
  }

  /** Writes a record that has an identity. After false, what was written is of no use. */
  boolean writeRecord(Object record, ByteOutput out, int depth) {
    if (earlier != null) {
      begin(out, depth);
      bulk = 0;
      seen.clear();
      write(record, out);
      return !givenUp;
    }
    Form form = forms.of(record.getClass());
    if (form instanceof PairForm && PairForm.tryWriteScalars(record, out)) {
      return true;
    }
    begin(out, depth);
    inFlatRecord = form.isFlat();
    if (inFlatRecord) {
      form.writeTag(out);
      form.code.write(record, this, out);
      return !givenUp;
    }
    try {
      writeObject(record, form, out);
    } finally {
      if (kryoParts != null && kryoParts.endRecord(seen)) {
        giveUp();
      }
      seen.clear();
    }
    if (kryoParts != null && kryoParts.needsRewrite()) {
      out.resize(start);
      return writeRecord(record, out, depth);
    }
    return !givenUp;
  }

  /** The objects of a sequence's last record, in the order of their numbers. */
  @Nullable Object[] takeObjects() {
    @Nullable Object[] objects = seen.toArray();
    seen.clear();
    return objects;
  }

  /** Notes bytes that were copied in one piece. */
  void noteBulk(long bytes) {
    bulk += bytes;
  }

  /** How many bytes of a sequence's last record were copied in pieces. */
  long bulk() {
    return bulk;
  }

  /** See {@link HashOrder}. */
  void noteHashOrder() {
    hashOrder = true;
  }

  /** Whether {@link #noteHashOrder} was called since this method last was. */
  boolean takeHashOrder() {
    boolean noted = hashOrder;
    hashOrder = false;
    return noted;
  }

  boolean wasTooDeep() {
    return tooDeep;
  }

  void giveUp() {
    givenUp = digest == null;
  }

  /**
   * Ends a priority queue. A reader compares its elements, and in a cycle one may lead to an object
   * that is only half read.
   */
  void requireNoCycle() {
    givenUp |= cyclic;
  }

  /** Writes a part of the record. */
  void write(@Nullable Object value, ByteOutput out) {
    if (value instanceof String text) {
      writeString(text, out);
    } else if (!Scalars.tryWrite(value, out) && value != null && !givenUp) {
      writeObject(value, forms.of(value.getClass()), out);
    }
  }

  void writeString(String text, ByteOutput out) {
    if (text.length() >= LONG_STRING
        && (earlier != null || (seen.count() > 0 && out.size() - start > LARGE_RECORD))) {
      if (writeIfSeen(text, out)) {
        return;
      }
      out.writeByte(Tags.SHARED_STRING);
    }
    Scalars.writeString(text, out);
  }

  void writeEnum(Object constant, ByteOutput out) {
    Form form = forms.of(constant.getClass());
    if (form instanceof EnumForm plain && depthLeft > 0) {
      plain.writeTag(out);
      plain.write(constant, this, out);
    } else {
      write(constant, out);
    }
  }

  /** Writes an object that only Kryo can, after its tag. */
  void writeByKryo(Object value, ByteOutput out) {
    boolean wholeRecord = out.size() == start + 1;
    if (kryoParts == null || wholeRecord || inFlatRecord || !kryoParts.tryWrite(value, this, out)) {
      giveUp();
    }
  }

  private void begin(ByteOutput out, int depth) {
    start = out.size();
    depthLeft = depth;
    givenUp = false;
    tooDeep = false;
    cyclic = false;
    enclosed = false;
  }

  private void writeObject(Object value, Form form, ByteOutput out) {
    if (digest != null) {
      digest.write(value, form, out);
      return;
    }
    Identity identity = tracksReferences ? form.identity : Identity.NONE;
    int number = seen.count();
    if (identity != Identity.NONE && writeIfSeen(value, out)) {
      return;
    } else if (depthLeft == 0) {
      givenUp = true;
      tooDeep = true;
      return;
    }
    depthLeft--;
    form.writeTag(out);
    if (identity != Identity.NONE) {
      seen.setUnfinished(number, true);
      form.code.write(value, this, out);
      seen.setUnfinished(number, false);
    } else {
      form.code.write(value, this, out);
    }
    depthLeft++;
  }

  /** Writes what has the class of the object that it replaces, and may be that very object. */
  void writeReplacement(Object replacement, Form form, ByteOutput out) {
    if (tracksReferences && form.identity != Identity.NONE) {
      // The reader numbers both, but the record can only refer to the one that was replaced.
      seen.meet(new Object());
    }
    form.writeTag(out);
    form.code.write(replacement, this, out);
  }

  private boolean writeIfSeen(Object value, ByteOutput out) {
    if (earlier != null && writeIfEarlier(earlier.numberOf(value), out)) {
      return true;
    }
    int number = seen.meet(value);
    if (number == SeenObjects.NEW) {
      return false;
    }
    if (seen.isUnfinished(number)) {
      cyclic = true;
      givenUp |= forms.of(value.getClass()).identity == Identity.AFTER_PARTS;
    }
    out.writeByte(Tags.SEEN);
    out.writeCount(number);
    return true;
  }

  private static boolean writeIfEarlier(int number, ByteOutput out) {
    if (number == SeenObjects.NEW) {
      return false;
    }
    out.writeByte(Tags.EARLIER);
    out.writeCount(number);
    return true;
  }
}
