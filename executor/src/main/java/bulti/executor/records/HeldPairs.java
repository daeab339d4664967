package bulti.executor.records;

import bulti.core.bytes.ByteOutput;
import bulti.executor.memory.ArrayPool;
import bulti.executor.memory.Reservation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** Stored pairs in buckets, in memory. A bucket is read once, and frees its pages as it goes. */
public final class HeldPairs {
  private static final int PAGE_BYTES = 64 << 10;

  private final Workspace workspace;
  private final Reservation memory;
  private final ArrayPool pool;
  private final List<Deque<ByteOutput>> pages = new ArrayList<>();

  /** Each bucket's last page. */
  private final ByteOutput[] open;

  private final long[] pairs;
  private long bytes;

  public HeldPairs(Workspace workspace, int buckets, Reservation memory) {
    this.workspace = workspace;
    this.memory = memory;
    this.pool = memory.arrays();
    this.pairs = new long[buckets];
    this.open = new ByteOutput[buckets];
    for (int bucket = 0; bucket < buckets; bucket++) {
      pages.add(new ArrayDeque<>());
      open[bucket] = new ByteOutput(0);
    }
  }

  /** Copies the pair in, unless there is no memory for it. */
  public boolean tryAdd(int bucket, StoredPair pair) {
    ByteOutput page = open[bucket];
    if (page.array().length - page.size() < pair.length() && !tryTurnPage(bucket, pair.length())) {
      return false;
    }
    pair.copyTo(open[bucket]);
    pairs[bucket]++;
    return true;
  }

  public long pairs(int bucket) {
    return pairs[bucket];
  }

  /** The bucket's pairs, in the order of adding. No add may follow. */
  public PairReader read(int bucket) {
    Deque<ByteOutput> unread = pages.get(bucket);
    Deque<ByteOutput> begun = new ArrayDeque<>(1);
    open[bucket] = new ByteOutput(0);
    return new PairReader(
        records -> {
          workspace.lifetime().checkCancelled();
          if (!begun.isEmpty()) {
            free(begun.remove().array());
          }
          ByteOutput page = unread.poll();
          if (page != null) {
            begun.add(page);
            records.reset(page.array(), 0, page.size());
          }
          return page != null;
        });
  }

  /** As {@link #read}, but the bucket stays. */
  public PairReader peek(int bucket) {
    Iterator<ByteOutput> unread = pages.get(bucket).iterator();
    return new PairReader(
        records -> {
          workspace.lifetime().checkCancelled();
          if (!unread.hasNext()) {
            return false;
          }
          ByteOutput page = unread.next();
          records.reset(page.array(), 0, page.size());
          return true;
        });
  }

  public void discard(int bucket) {
    open[bucket] = new ByteOutput(0);
    for (Deque<ByteOutput> unread = pages.get(bucket); !unread.isEmpty(); ) {
      free(unread.remove().array());
    }
  }

  /**
   * Moves {@code count} buckets from {@code first} on to the first partitions of {@code writer}.
   */
  public void moveTo(PairWriter writer, int first, int count) {
    for (int bucket = 0; bucket < count; bucket++) {
      for (PairReader reader = read(first + bucket); reader.next(); ) {
        reader.pair().copyTo(writer.begin(bucket));
        writer.end(bucket);
      }
    }
  }

  private boolean tryTurnPage(int bucket, int least) {
    int size = Math.max(least, PAGE_BYTES);
    if (!memory.covers(bytes + size)) {
      return false;
    }
    bytes += size;
    open[bucket] = new ByteOutput(pool.bytes(size));
    pages.get(bucket).add(open[bucket]);
    return true;
  }

  private void free(byte[] page) {
    bytes -= page.length;
    memory.force(bytes);
    if (page.length == PAGE_BYTES) {
      pool.recycle(page);
    }
  }
}
