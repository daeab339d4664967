package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The records of a {@link SharingSequence} whose objects later ones may refer to.
 *
 * <p>The application runs between two records, and may change an object that it has handed out. So
 * a record that is referred to is written again, and must give the bytes that it gave at first. If
 * it does not, all are forgotten.
 */
final class EarlierRecords {
  static final long CHANGED = -1;

  /** Smaller records are always checked. */
  private static final int LARGE_RECORD = 4 << 10;

  /**
   * The work of about a second, in bytes of arrays. Past it, large records that have never changed
   * are checked once more at the end, lest the time grow with their size times their uses.
   */
  private static final long MOST_WORK = 2L << 30;

  /** How much slower than an array's bytes all others are written. */
  private static final int WORK_FOR_A_BYTE = 16;

  private static final class Earlier {
    final Object record;

    /** The number of its first object. */
    final int first;

    final int bytes;
    final long checksum;
    long lastAsked;
    boolean trusted;

    Earlier(Object record, int first, int bytes, long checksum) {
      this.record = record;
      this.first = first;
      this.bytes = bytes;
      this.checksum = checksum;
    }
  }

  private final RecordCodec codec;
  private final GraphWriter writer;
  private final boolean mayChange;
  private final SeenObjects objects = new SeenObjects();
  private final List<Earlier> records = new ArrayList<>();
  private final List<Earlier> referred = new ArrayList<>();
  private final ByteOutput again = new ByteOutput(0);

  /** The last record's objects, which are entered only if another record follows. */
  private @Nullable Object[] latest = {};

  /** The record that is being written may refer to the objects below this number. */
  private int limit;

  private long round;
  private long work;
  private boolean everChanged;

  EarlierRecords(RecordCodec codec, boolean mayChange) {
    this.codec = codec;
    this.mayChange = mayChange;
    writer = new GraphWriter(codec.forms(), this);
  }

  /** Returns the size of the records that this one refers to, or {@link #CHANGED}. */
  long write(Object record, ByteOutput out) {
    for (Object object : latest) {
      objects.meet(Objects.requireNonNull(object));
    }
    latest = new Object[0];
    int start = out.size();
    out.writeByte(records.isEmpty() ? Tags.FIRST_SHARING : Tags.SHARING);
    beginRound();
    limit = objects.count();
    if (!RecordCodec.writeByForms(record, writer, out)) {
      out.resize(start);
      codec.write(record, out);
      return 0;
    }
    @Nullable Object[] met = writer.takeObjects();
    long shared = 0;
    for (Earlier earlier : referred) {
      shared += earlier.bytes;
    }
    if (mayChange && firstChanged(work > MOST_WORK && !everChanged) != null) {
      everChanged = true;
      forget();
      out.resize(start);
      write(record, out);
      return CHANGED;
    }
    // The first is kept in any case, as the sign that the reader has been told to start anew.
    if (met.length > 0 || records.isEmpty()) {
      int bytes = out.size() - start - 1;
      long checksum = mayChange ? checksum(out, start + 1) : 0;
      records.add(new Earlier(record, objects.count(), bytes, checksum));
      latest = met;
    }
    return shared;
  }

  /** The number of an object that an earlier record held, or {@link SeenObjects#NEW}. */
  int numberOf(Object object) {
    int number = limit == 0 ? SeenObjects.NEW : objects.find(object);
    if (number == SeenObjects.NEW || number >= limit) {
      return SeenObjects.NEW;
    }
    Earlier holder = holderOf(number);
    if (holder.lastAsked != round) {
      holder.lastAsked = round;
      referred.add(holder);
    }
    return number;
  }

  /** Checks the records that were trusted, and starts anew. */
  void forget() {
    beginRound();
    for (Earlier earlier : records) {
      if (earlier.trusted) {
        earlier.lastAsked = round;
        referred.add(earlier);
      }
    }
    Earlier changed = firstChanged(false);
    if (changed != null) {
      throw new IllegalStateException(
          "A large object that many records of a result share, first held by a "
              + changed.record.getClass().getName()
              + ", was changed while the task ran, and it is not known which records came before"
              + " the change. Give later records a copy instead of changing the object.");
    }
    objects.clear();
    records.clear();
    referred.clear();
    latest = new Object[0];
  }

  private void beginRound() {
    round++;
    referred.clear();
  }

  /** Checks the records referred to, and those to which they refer in turn. */
  private @Nullable Earlier firstChanged(boolean trusting) {
    for (int i = 0; i < referred.size(); i++) {
      Earlier earlier = referred.get(i);
      if (trusting && (earlier.bytes >= LARGE_RECORD || i >= LARGE_RECORD / WORK_FOR_A_BYTE)) {
        earlier.trusted = true;
      } else if (!(earlier.record instanceof String) && hasChanged(earlier)) {
        return earlier;
      }
    }
    return null;
  }

  private boolean hasChanged(Earlier earlier) {
    limit = earlier.first;
    again.clear();
    boolean written = RecordCodec.writeByForms(earlier.record, writer, again);
    work += again.size() + WORK_FOR_A_BYTE * (again.size() - writer.bulk());
    return !written || again.size() != earlier.bytes || checksum(again, 0) != earlier.checksum;
  }

  private Earlier holderOf(int number) {
    int low = 0;
    for (int high = records.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (records.get(middle).first <= number) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return records.get(low);
  }

  /** Two checksums that the processor computes by itself, with different polynomials. */
  private static long checksum(ByteOutput out, int from) {
    CRC32 high = new CRC32();
    CRC32C low = new CRC32C();
    high.update(out.array(), from, out.size() - from);
    low.update(out.array(), from, out.size() - from);
    return high.getValue() << 32 | low.getValue();
  }
}
