package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.DamagedDataException;
import bulti.core.codec.Form.Identity;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link GraphWriter} wrote, trusting none of it. */
final class GraphReader {
  private static final int FIRST_CAPACITY = 16;
  private static final int MOST_KEPT = 1 << 12;

  private final Forms forms;
  private final boolean tracksReferences;
  private @Nullable Object[] seen = new Object[FIRST_CAPACITY];
  private int count;
  private int depthLeft;

  /** Every element takes a byte, so all of a record's containers together hold no more. */
  private int elementsLeft;

  GraphReader(Forms forms, boolean tracksReferences) {
    this.forms = forms;
    this.tracksReferences = tracksReferences;
  }

  /** Reads a record that is no scalar. */
  @Nullable Object readRecord(int tag, ByteInput in, int depth) {
    depthLeft = depth;
    elementsLeft = in.remaining();
    try {
      if (tag >= Tags.FIRST_CLASS) {
        Form form = forms.numbered(tag - Tags.FIRST_CLASS);
        return form.isFlat() ? form.read(this, in) : readObject(form, in);
      }
      return readTagged(tag, in);
    } catch (DamagedDataException | UncheckedIOException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      throw new DamagedDataException("A record cannot be rebuilt from its bytes: " + e, e);
    } finally {
      forget();
    }
  }

  /** Reads a part of the record. */
  @Nullable Object read(ByteInput in) {
    int tag = in.readByte();
    return Scalars.isScalarTag(tag) ? Scalars.read(tag, in) : readTagged(tag, in);
  }

  /** Reads a part that must be null or of this type. */
  @Nullable Object read(Class<?> type, ByteInput in) {
    Object value = read(in);
    if (value != null && value.getClass() != type && !type.isInstance(value)) {
      throw new DamagedDataException(
          "A " + value.getClass().getName() + " is where a " + type.getName() + " belongs.");
    }
    return value;
  }

  /** Reads the size of a container, for which it is then safe to allocate. */
  int readSize(ByteInput in) {
    int size = in.readCount();
    if (size > elementsLeft) {
      throw new DamagedDataException("A record claims more elements than it has bytes.");
    }
    elementsLeft -= size;
    return size;
  }

  /** Lets an object's parts refer to it. See {@link Identity#BEFORE_PARTS}. */
  void made(@Nullable Object object) {
    if (tracksReferences) {
      if (count == seen.length) {
        seen = Arrays.copyOf(seen, 2 * count);
      }
      seen[count++] = object;
    }
  }

  private @Nullable Object readTagged(int tag, ByteInput in) {
    if (tag >= Tags.FIRST_CLASS) {
      return readObject(forms.numbered(tag - Tags.FIRST_CLASS), in);
    }
    return switch (tag) {
      case Tags.PAIR -> readObject(PairForm.INSTANCE, in);
      case Tags.NUMBERED -> readObject(forms.numbered(in.readCount()), in);
      case Tags.REPLACED -> readObject(ReplacedForm.READER, in);
      case Tags.SEEN -> readSeen(in.readCount());
      case Tags.SHARED_STRING -> {
        Object text = Scalars.read(in.readByte(), in);
        made(text);
        yield text;
      }
      default -> throw new DamagedDataException("No part of a record has the tag " + tag + ".");
    };
  }

  private @Nullable Object readObject(Form form, ByteInput in) {
    if (depthLeft-- == 0) {
      throw new DamagedDataException("A record nests more deeply than it says.");
    }
    Object value;
    if (form.identity == Identity.AFTER_PARTS && tracksReferences) {
      int number = count;
      made(this);
      value = form.read(this, in);
      seen[number] = value;
    } else {
      value = form.read(this, in);
    }
    depthLeft++;
    return value;
  }

  private @Nullable Object readSeen(int number) {
    // The reader holds the place of an object that it has yet to make.
    if (number >= count || seen[number] == this) {
      throw new DamagedDataException("A record refers to an object that it does not hold.");
    }
    return seen[number];
  }

  private void forget() {
    if (count > MOST_KEPT) {
      seen = new Object[FIRST_CAPACITY];
    } else {
      for (int i = 0; i < count; i++) {
        seen[i] = null;
      }
    }
    count = 0;
  }
}
