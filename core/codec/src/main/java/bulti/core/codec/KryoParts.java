package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Has Kryo write the few objects of a record that only it can, while forms write the rest. No
 * reference can cross between the two, so a record in which one would goes to Kryo as a whole.
 */
final class KryoParts implements Consumer<Object> {
  /** Each part names its classes anew, so more than these are cheaper together. */
  static final int MOST = 2;

  private final KryoRecords kryo;

  /** What Kryo has met in the present record's parts. */
  private final SeenObjects inside = new SeenObjects();

  private int count;
  private boolean shared;

  /**
   * After a record with too many parts the next is likely to have as many, so it is counted first.
   */
  private boolean onlyCounting;

  private boolean rewrite;
  private @Nullable Boolean watchable;

  KryoParts(KryoRecords kryo) {
    this.kryo = kryo;
  }

  /** Writes what follows {@link Tags#GENERAL}, or says that it cannot. */
  boolean tryWrite(Object part, GraphWriter writer, ByteOutput out) {
    if (watchable == null) {
      watchable = kryo.canBeWatched();
    }
    if (!watchable) {
      return false;
    }
    if (++count > MOST || onlyCounting) {
      return count <= MOST;
    }
    int envelope = Envelope.begin(out);
    try {
      if (kryo.write(part, out, this)) {
        writer.noteHashOrder();
      }
    } catch (RuntimeException | StackOverflowError e) {
      // The whole record is tried next, which has a larger stack, and fails if it must.
      return false;
    }
    Envelope.seal(out, envelope, Tags.GENERAL);
    return !shared;
  }

  /** Notes an object that Kryo meets for the first time in a part. */
  @Override
  public void accept(Object met) {
    if (!(met instanceof String || met instanceof Enum)) {
      shared |= inside.meet(met) != SeenObjects.NEW;
    }
  }

  /** Ends a record, and says whether its parts hold any of the objects that forms wrote. */
  boolean endRecord(SeenObjects outside) {
    if (count == 0) {
      rewrite = false;
      return false;
    }
    boolean crossed = inside.overlaps(outside);
    inside.clear();
    rewrite = onlyCounting && count <= MOST;
    onlyCounting = count > MOST;
    count = 0;
    shared = false;
    return crossed;
  }

  /** Whether the last record's parts were only counted, and are few enough to be written. */
  boolean needsRewrite() {
    return rewrite;
  }
}
