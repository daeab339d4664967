package bulti.executor.arrange;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.codec.Scalars;
import bulti.core.function.Cursor;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Fails a pass over a group in a file that would miss a change to one of its values. A change that
 * no later pass could miss is harmless.
 *
 * <p>A value's checksum is taken when it is handed out, and again when many others have followed
 * it. From then on it is watched for as long as the program holds it.
 */
final class ChangeWatch {
  private static final int MOST_RECENT = 1 << 10;
  private static final int MOST_RECENT_BYTES = 1 << 20;
  private static final int MOST_EARLIER = 1 << 18;

  private record Recent(Object value, long position, int checksum, int bytes) {}

  private static final class Earlier extends WeakReference<Object> {
    final long position;
    final int checksum;

    Earlier(Recent recent) {
      super(recent.value());
      this.position = recent.position();
      this.checksum = recent.checksum();
    }
  }

  private final Deque<Recent> recent = new ArrayDeque<>();
  private final List<Earlier> earlier = new ArrayList<>();
  private final ByteOutput encoded = new ByteOutput(0);
  private final CRC32C sum = new CRC32C();
  private long recentBytes;
  private long retired;

  /** What the program may have held when a pass ended. It may change that and then let go of it. */
  private @Nullable SoftReference<List<@Nullable Object>> heldAtEnd;

  private long firstChanged = Long.MAX_VALUE;
  private String changedClass = "";

  /** One pass over these values. Several may be under way, on any threads. */
  Iterator<@Nullable Object> watch(Iterator<@Nullable Object> values, Codec codec) {
    beginPass(codec);
    return new Cursor() {
      private long position;

      @Override
      protected @Nullable Object advance() {
        if (!values.hasNext()) {
          endPass();
          return END;
        }
        Object value = values.next();
        handOut(value, position++, codec);
        return value;
      }
    };
  }

  private synchronized void beginPass(Codec codec) {
    for (Recent each : recent) {
      check(each.value(), each.position(), each.checksum(), codec);
    }
    if (heldAtEnd != null) {
      for (Earlier each : earlier) {
        check(each.get(), each.position, each.checksum, codec);
      }
      heldAtEnd = null;
    }
  }

  private synchronized void handOut(@Nullable Object value, long position, Codec codec) {
    if (position == firstChanged) {
      throw new IllegalStateException(
          "The program changed a "
              + changedClass
              + " in a group, and is reading the group again. The group does not fit in memory, so"
              + " each pass reads it from a file and would miss the change. Make the change in the"
              + " pass that uses it, or raise spark.executor.memory (in local mode,"
              + " spark.driver.memory).");
    }
    if (value == null || Scalars.isScalar(value)) {
      return;
    }
    // The value before this one stays, however large it is.
    while (recent.size() > MOST_RECENT || (recent.size() > 1 && recentBytes > MOST_RECENT_BYTES)) {
      retire(recent.remove(), codec);
    }
    int checksum = checksum(value, codec);
    recent.add(new Recent(value, position, checksum, encoded.size()));
    recentBytes += encoded.size();
  }

  private synchronized void endPass() {
    List<@Nullable Object> held = new ArrayList<>();
    earlier.forEach(each -> held.add(each.get()));
    heldAtEnd = new SoftReference<>(held);
  }

  private void retire(Recent oldest, Codec codec) {
    recentBytes -= oldest.bytes();
    check(oldest.value(), oldest.position(), oldest.checksum(), codec);
    if (++retired % (MOST_EARLIER / 4) == 0) {
      earlier.removeIf(each -> each.refersTo(null));
    }
    if (earlier.size() < MOST_EARLIER) {
      earlier.add(new Earlier(oldest));
    }
  }

  private void check(@Nullable Object value, long position, int checksum, Codec codec) {
    if (value != null && position < firstChanged && checksum(value, codec) != checksum) {
      firstChanged = position;
      changedClass = value.getClass().getTypeName();
    }
  }

  private int checksum(Object value, Codec codec) {
    encoded.clear();
    codec.write(value, encoded);
    sum.reset();
    sum.update(encoded.array(), 0, encoded.size());
    return (int) sum.getValue();
  }
}
