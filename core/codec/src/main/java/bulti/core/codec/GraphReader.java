package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.DamagedDataException;
import bulti.core.codec.Form.Identity;
import bulti.core.function.Rethrow;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link GraphWriter} wrote, trusting none of it. */
final class GraphReader {
  private static final int FIRST_CAPACITY = 16;
  private static final int MOST_KEPT = 1 << 12;
  private static final int RECENT_STRINGS = 1 << 10;

  private final Forms forms;
  private final boolean tracksReferences;
  private final RecordCodec codec;
  private @Nullable Object[] seen = new Object[FIRST_CAPACITY];
  private int count;
  private int depthLeft;

  /** Every element takes a byte, so all of a record's containers together hold no more. */
  private int elementsLeft;

  /** Whether what is being read lies in an {@link Envelope}, and so is known to be undamaged. */
  boolean enclosed;

  private @Nullable Validations validations;

  /** The objects of a {@link SharingSequence}'s records so far. */
  private final List<@Nullable Object> earlier = new ArrayList<>(0);

  private boolean sharing;

  /** Short strings travel each time, but records that repeat one need not each keep a copy. */
  private @Nullable String[] recentStrings = {};

  GraphReader(Forms forms, boolean tracksReferences, RecordCodec codec) {
    this.codec = codec;
    this.forms = forms;
    this.tracksReferences = tracksReferences;
  }

  /** Makes the next record one of a {@link SharingSequence}. */
  void shareNext(boolean first) {
    if (first) {
      earlier.clear();
    }
    if (recentStrings.length == 0) {
      recentStrings = new String[RECENT_STRINGS];
    }
    sharing = true;
  }

  /** Reads a record that is no scalar. */
  @Nullable Object readRecord(int tag, ByteInput in, int depth) {
    depthLeft = depth;
    elementsLeft = in.remaining();
    try {
      Object record;
      if (tag >= Tags.FIRST_CLASS) {
        Form form = forms.numbered(tag - Tags.FIRST_CLASS);
        record = form.isFlat() && !sharing ? form.code.read(this, in) : readObject(form, in);
      } else {
        record = readTagged(tag, in);
      }
      if (sharing || validations != null) {
        complete();
      }
      return record;
    } catch (RuntimeException | StackOverflowError e) {
      throw abandon(e);
    } finally {
      forget();
    }
  }

  /** Reads a part of the record. */
  @Nullable Object read(ByteInput in) {
    return readPart(in.readByte(), in);
  }

  /** As {@link #read}, and faster if the part is a short string. */
  @Nullable Object readString(ByteInput in) {
    int tag = in.readByte();
    return tag >= Scalars.SHORT_LATIN && !sharing
        ? Scalars.latin(tag - Scalars.SHORT_LATIN, in)
        : readPart(tag, in);
  }

  /** As {@link #read}, and faster if the part is an enum's constant. */
  @Nullable Object readEnum(ByteInput in) {
    int tag = in.readByte();
    return Tags.isClass(tag) && forms.numbered(tag - Tags.FIRST_CLASS) instanceof EnumForm form
        ? form.read(this, in)
        : readPart(tag, in);
  }

  private @Nullable Object readPart(int tag, ByteInput in) {
    if (!Scalars.isScalarTag(tag)) {
      return readTagged(tag, in);
    }
    Object scalar = Scalars.read(tag, in);
    return sharing && tag >= Scalars.SHORT_LATIN && scalar instanceof String text
        ? reuse(text)
        : scalar;
  }

  Validations validations() {
    if (validations == null) {
      validations = new Validations();
    }
    return validations;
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
      case Tags.GENERAL -> readByKryo(in);
      case Tags.SEEN -> readSeen(in.readCount());
      case Tags.EARLIER -> earlier.get(in.readCount());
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
      value = form.code.read(this, in);
      seen[number] = value;
    } else {
      value = form.code.read(this, in);
    }
    depthLeft++;
    return value;
  }

  /** Reads one of the {@link KryoParts}. */
  private @Nullable Object readByKryo(ByteInput in) {
    boolean wasEnclosed = enclosed;
    enclosed = true;
    Object part = codec.readGeneral(in);
    enclosed = wasEnclosed;
    return part;
  }

  private @Nullable Object readSeen(int number) {
    // The reader holds the place of an object that it has yet to make.
    if (number >= count || seen[number] == this) {
      throw new DamagedDataException("A record refers to an object that it does not hold.");
    }
    return seen[number];
  }

  private String reuse(String text) {
    int slot = text.hashCode() & (RECENT_STRINGS - 1);
    String recent = recentStrings[slot];
    if (recent != null && recent.equals(text)) {
      return recent;
    }
    recentStrings[slot] = text;
    return text;
  }

  private void complete() {
    if (sharing) {
      earlier.addAll(Arrays.asList(seen).subList(0, count));
    }
    if (validations != null) {
      // What these throw is the application's own failure.
      enclosed = true;
      validations.run();
    }
  }

  private RuntimeException abandon(Throwable failure) {
    if (enclosed
        || failure instanceof DamagedDataException
        || failure instanceof UncheckedIOException) {
      return Rethrow.unchecked(failure);
    }
    return new DamagedDataException(
        "A record cannot be rebuilt from its bytes: " + failure, failure);
  }

  private void forget() {
    sharing = false;
    enclosed = false;
    validations = null;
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
