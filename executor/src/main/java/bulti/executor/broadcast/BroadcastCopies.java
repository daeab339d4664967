package bulti.executor.broadcast;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.CodecProvider;
import bulti.core.function.Rethrow;
import bulti.core.message.Blob;
import bulti.core.message.BroadcastPort;
import bulti.core.size.ObjectSizes;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The broadcast values of an executor process, each fetched once however many tasks ask. */
public final class BroadcastCopies {
  private final BroadcastPort driver;
  private final BlobCache blobs;
  private final CodecProvider codecs;
  private final Room room;
  private final Map<Long, Slot> slots = new ConcurrentHashMap<>();

  /** The memory that broadcasts take from the cache. */
  public interface Room {
    /** Takes up to this many bytes, and says how many it took. */
    long take(long bytes);

    void giveBack(long bytes);
  }

  private record Copy(@Nullable Object value, Blob blob, long reserved) {}

  private static final class Slot {
    final Lock lock = new ReentrantLock();
    volatile @Nullable Copy copy;
    boolean dropped;
  }

  public BroadcastCopies(BroadcastPort driver, BlobCache blobs, CodecProvider codecs, Room room) {
    this.driver = driver;
    this.blobs = blobs;
    this.codecs = codecs;
    this.room = room;
  }

  public @Nullable Object value(long id) {
    Slot known = slots.get(id);
    Copy copy = known == null ? null : known.copy;
    try {
      while (copy == null) {
        copy = fill(id, slots.computeIfAbsent(id, absent -> new Slot()));
      }
    } catch (IOException | InterruptedException e) {
      throw Rethrow.unchecked(e);
    }
    return copy.value;
  }

  /** Forgets a value at once. The result frees it, after waiting for a fetch that is under way. */
  public Runnable drop(long id) {
    Slot slot = slots.remove(id);
    return slot == null ? () -> {} : () -> empty(slot);
  }

  private void empty(Slot slot) {
    slot.lock.lock();
    try {
      Copy copy = slot.copy;
      slot.copy = null;
      slot.dropped = true;
      if (copy != null) {
        blobs.drop(copy.blob);
        room.giveBack(copy.reserved);
      }
    } finally {
      slot.lock.unlock();
    }
  }

  /** Null if the slot was dropped meanwhile. */
  private @Nullable Copy fill(long id, Slot slot) throws IOException, InterruptedException {
    slot.lock.lockInterruptibly();
    try {
      if (slot.copy == null && !slot.dropped) {
        slot.copy = fetch(id);
      }
      return slot.copy;
    } finally {
      slot.lock.unlock();
    }
  }

  private Copy fetch(long id) throws IOException {
    Blob blob = driver.broadcast(id);
    if (blob == null) {
      throw new IllegalStateException("Broadcast " + id + " was used after it was destroyed.");
    }
    Object value;
    // Room is made first, so that the bytes and the value do not arrive in a full heap.
    long forFetching = room.take(2 * blob.bytes());
    try {
      value = codecs.newCodec().read(new ByteInput(blobs.fetchBytes(blob)));
    } finally {
      room.giveBack(forFetching);
    }
    return new Copy(value, blob, room.take(ObjectSizes.estimate(value)));
  }
}
