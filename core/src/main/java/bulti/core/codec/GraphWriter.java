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
  private int start;
  private int depthLeft;
  private boolean cyclic;
  private boolean givenUp;
  private boolean tooDeep;

  GraphWriter(Forms forms, boolean tracksReferences) {
    this.forms = forms;
    this.tracksReferences = tracksReferences;
  }

  /** Writes a record that is no scalar. After false, what was written is of no use. */
  boolean writeRecord(Object record, ByteOutput out, int depth) {
    Form form = forms.of(record.getClass());
    if (form instanceof PairForm && PairForm.tryWriteScalars(record, out)) {
      return true;
    }
    start = out.size();
    depthLeft = depth;
    givenUp = false;
    tooDeep = false;
    cyclic = false;
    if (form.isFlat()) {
      form.writeTag(out);
      form.write(record, this, out);
      return !givenUp;
    }
    try {
      writeObject(record, form, out);
    } finally {
      seen.clear();
    }
    return !givenUp;
  }

  boolean wasTooDeep() {
    return tooDeep;
  }

  void giveUp() {
    givenUp = true;
  }

  /**
   * Ends a sorted collection. A reader compares its keys as it adds them, which Java serialization
   * never does, and in a cycle a key may lead to an object that is only half read.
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
    if (text.length() >= LONG_STRING && seen.count() > 0 && out.size() - start > LARGE_RECORD) {
      if (writeIfSeen(text, out)) {
        return;
      }
      out.writeByte(Tags.SHARED_STRING);
    }
    Scalars.writeString(text, out);
  }

  private void writeObject(Object value, Form form, ByteOutput out) {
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
      form.write(value, this, out);
      seen.setUnfinished(number, false);
    } else {
      form.write(value, this, out);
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
    form.write(replacement, this, out);
  }

  private boolean writeIfSeen(Object value, ByteOutput out) {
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
}
