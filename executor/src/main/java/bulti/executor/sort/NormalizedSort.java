package bulti.executor.sort;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.key.KeyNormalizer;
import bulti.executor.memory.Arena;
import bulti.executor.memory.ArrayPool;
import org.jspecify.annotations.Nullable;

/**
 * A stable radix sort of keys that a comparator orders, by the bytes of a {@link KeyNormalizer}.
 */
final class NormalizedSort implements PrefixSort.Ties {
  /** Longer keys are left to the comparator, which bounds the memory and the recursion. */
  private static final int LONGEST = 256;

  private final KeyNormalizer normalizer;
  private final KeyOrder order;
  private final long[] prefixes;
  private final ArrayPool pool;
  private final PrefixSort sort;
  private final ByteOutput out = new ByteOutput(64);
  private final ByteInput in = new ByteInput();

  /** Each entry is the address of a pair, and then its key's bytes. */
  private final Arena arena;

  private final long[] entries;
  private int count;

  /** A sort of as many keys as there is room for in {@code prefixes}. */
  NormalizedSort(KeyNormalizer normalizer, KeyOrder order, long[] prefixes, ArrayPool pool) {
    this.normalizer = normalizer;
    this.order = order;
    this.prefixes = prefixes;
    this.pool = pool;
    this.arena = new Arena(pool);
    this.entries = pool.longs(prefixes.length);
    this.sort = new PrefixSort(prefixes, entries, this, pool);
  }

  /** False for a key that only the comparator can place, or refuse. */
  boolean tryAdd(@Nullable Object key, long address) {
    out.clear();
    out.writeLong(address);
    try {
      normalizer.write(key, out);
    } catch (RuntimeException comparatorMayNotMind) {
      return false;
    }
    if (out.size() > LONGEST) {
      return false;
    }
    entries[count] = arena.add(out.array(), 0, out.size());
    takePrefix(count++, 0);
    return true;
  }

  /** Writes the addresses that were added, in the order of their keys. */
  void sortInto(long[] addresses) {
    if (count > 0) {
      sort.sort(0, count, 0);
    }
    for (int i = 0; i < count; i++) {
      arena.open(entries[i], in);
      addresses[i] = Raw.getLong(in.array(), in.position());
    }
  }

  void recycle() {
    sort.recycle();
    arena.recycle();
    pool.recycle(entries);
  }

  @Override
  public void settle(int from, int to, int depth) {
    if (!KeyKind.LATIN.isComplete(order.orient(prefixes[from]))) {
      for (int i = from; i < to; i++) {
        takePrefix(i, depth + 1);
      }
      sort.sort(from, to, depth + 1);
    }
  }

  private void takePrefix(int place, int depth) {
    arena.open(entries[place], in);
    in.take(Long.BYTES);
    prefixes[place] = order.orient(KeyKind.latin(in, in.remaining(), depth));
  }
}
