package bulti.executor.share;

import bulti.core.bytes.ByteInput;
import bulti.core.codec.CodecProvider;
import bulti.core.function.Rethrow;
import bulti.core.message.Parcel;
import bulti.core.message.SharePort;
import bulti.core.size.ObjectSizes;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The broadcast values of an executor process, each fetched once however many tasks ask. */
public final class BroadcastCopies {
  private final SharePort driver;
  private final ParcelCopies parcels;
  private final CodecProvider codecs;
  private final Room room;
  private final Map<Long, Slot> slots = new ConcurrentHashMap<>();

  /** The memory that broadcasts take from the cache. */
  public interface Room {
    /** Takes up to this many bytes, and says how many it took. */
    long take(long bytes);

    void giveBack(long bytes);
  }

  private record Copy(@Nullable Object value, Parcel parcel, long reserved) {}

  private static final class Slot {
    final Lock lock = new ReentrantLock();
    volatile @Nullable Copy copy;
    boolean dropped;
  }

  public BroadcastCopies(SharePort driver, ParcelCopies parcels, CodecProvider codecs, Room room) {
    this.driver = driver;
    this.parcels = parcels;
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
        parcels.drop(copy.parcel);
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
    Parcel parcel = driver.broadcast(id);
    if (parcel == null) {
      throw new IllegalStateException("Broadcast " + id + " was used after it was destroyed.");
    }
    Object value;
    // Room is made first, so that the bytes and the value do not arrive in a full heap.
    long forFetching = room.take(2 * parcel.bytes());
    try {
      value = codecs.newCodec().read(new ByteInput(parcels.fetchBytes(parcel)));
    } finally {
      room.giveBack(forFetching);
    }
    return new Copy(value, parcel, room.take(ObjectSizes.estimate(value)));
  }
}
