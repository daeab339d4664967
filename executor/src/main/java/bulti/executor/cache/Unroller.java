package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;
import bulti.core.function.Chain;
import bulti.core.plan.Storage;
import bulti.core.size.ObjectSizes;
import bulti.executor.cache.Content.Place;
import bulti.executor.disk.LocalDirs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one pass over a partition into a content, taking memory as it goes. What stops fitting goes
 * to disk, or is handed back in front of the unread rest, so that no record is computed twice.
 */
final class Unroller {
  private static final int LONGEST_ARRAY = 16 << 10;
  private static final long ARRAY_BYTES = 2 << 20;

  /** The end of an unrolling. */
  sealed interface Result {}

  /** The whole partition is in {@code content}. */
  record Whole(Content content) implements Result {}

  /** The partition is {@code head}, which must be discarded once read, and then {@code rest}. */
  record Overflow(Content head, Iterator<@Nullable Object> rest) implements Result {}

  /** Takes memory, and says whether there was enough. */
  interface Room {
    boolean take(Place place, long bytes);
  }

  private final BlockStore store;
  private final LocalDirs scratch;
  private final CodecProvider codecs;

  Unroller(BlockStore store, LocalDirs scratch, CodecProvider codecs) {
    this.store = store;
    this.scratch = scratch;
    this.codecs = codecs;
  }

  Result unroll(Iterator<@Nullable Object> records, Storage storage, Room room) throws IOException {
    if (storage.memory() && storage.deserialized() && !storage.offHeap()) {
      return unrollObjects(records, storage, room);
    }
    Batches.Reader batches = Batches.encoding(records, codecs.newCodec());
    Gathered gathered = gather(batches, storage, room);
    if (gathered.refused.isEmpty()) {
      return new Whole(gathered.content);
    }
    if (storage.disk()) {
      return new Whole(toDisk(gathered, batches));
    }
    BlockIterator refused = new HeapContent(gathered.refused, 0).records(codecs, () -> {});
    return new Overflow(gathered.content, Chain.of(refused, records));
  }

  /** Keeps batches that are encoded already; null if they do not fit and may not go to disk. */
  @Nullable Content keep(Batches.Reader batches, Storage storage, Room room) throws IOException {
    Gathered gathered = gather(batches, storage, room);
    if (gathered.refused.isEmpty()) {
      return gathered.content;
    }
    if (storage.disk()) {
      return toDisk(gathered, batches);
    }
    store.discard(gathered.content);
    return null;
  }

  /** The batches that found room, and the one that did not, if any. */
  private record Gathered(Content content, List<byte[]> refused) {}

  private Gathered gather(Batches.Reader batches, Storage storage, Room room) throws IOException {
    if (!storage.memory()) {
      return new Gathered(DiskContent.write(batches, scratch), List.of());
    }
    Place place = storage.offHeap() ? Place.OFF_HEAP : Place.HEAP;
    OffHeapContent outside = new OffHeapContent();
    List<byte[]> inside = new ArrayList<>();
    long taken = 0;
    try {
      byte[] batch = batches.next();
      for (; batch != null && room.take(place, batch.length); batch = batches.next()) {
        taken += batch.length;
        if (storage.offHeap()) {
          outside.add(batch);
        } else {
          inside.add(batch);
        }
      }
      return new Gathered(
          storage.offHeap() ? outside : new HeapContent(inside, taken),
          batch == null ? List.of() : List.of(batch));
    } catch (Throwable e) {
      outside.free();
      store.budgetOf(place).releaseCached(taken);
      throw e;
    }
  }

  private Content toDisk(Gathered gathered, Batches.Reader rest) throws IOException {
    Head head = new Head(gathered.content);
    Iterator<byte[]> refused = gathered.refused.iterator();
    return head.writeBefore(() -> refused.hasNext() ? refused.next() : rest.next());
  }

  private Result unrollObjects(Iterator<@Nullable Object> records, Storage storage, Room room)
      throws IOException {
    Result result = gatherObjects(records, room);
    if (storage.disk() && result instanceof Overflow overflow) {
      return new Whole(
          new Head(overflow.head).writeBefore(Batches.encoding(overflow.rest, codecs.newCodec())));
    }
    return result;
  }

  private Result gatherObjects(Iterator<@Nullable Object> records, Room room) {
    List<@Nullable Object[]> arrays = new ArrayList<>();
    ObjectSizes sizes = new ObjectSizes();
    long taken = 0;
    try {
      // Arrays start at one record and stay small, since each is made before it is counted.
      for (int capacity = 1; ; ) {
        @Nullable Object[] array = fill(records, capacity);
        if (array.length == 0) {
          return new Whole(new ObjectContent(arrays, taken));
        }
        long bytes = sizes.add(array);
        if (!room.take(Place.HEAP, bytes)) {
          Iterator<@Nullable Object> rest = Chain.of(Arrays.asList(array).iterator(), records);
          return new Overflow(new ObjectContent(arrays, taken), rest);
        }
        taken += bytes;
        arrays.add(array);
        long fitting = Math.max(1, ARRAY_BYTES * array.length / bytes);
        capacity = (int) Math.min(fitting, Math.min(2 * capacity, LONGEST_ARRAY));
      }
    } catch (Throwable e) {
      store.budgetOf(Place.HEAP).releaseCached(taken);
      throw e;
    }
  }

  private static @Nullable Object[] fill(Iterator<@Nullable Object> records, int capacity) {
    @Nullable Object[] array = new Object[capacity];
    int count = 0;
    while (count < capacity && records.hasNext()) {
      array[count++] = records.next();
    }
    return count == capacity ? array : Arrays.copyOf(array, count);
  }

  /** The part that was in memory, whose room is given back as soon as it is on disk. */
  private final class Head {
    private final Content content;
    private boolean written;

    Head(Content content) {
      this.content = content;
    }

    Content writeBefore(Batches.Reader rest) throws IOException {
      Batches.Reader own = content.batches(codecs);
      try {
        return DiskContent.write(
            () -> {
              byte[] batch = written ? null : own.next();
              if (batch != null) {
                return batch;
              }
              letGo();
              return rest.next();
            },
            scratch);
      } finally {
        letGo();
      }
    }

    private void letGo() {
      if (!written) {
        written = true;
        store.discard(content);
      }
    }
  }
}
