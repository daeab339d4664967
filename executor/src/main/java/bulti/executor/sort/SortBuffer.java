package bulti.executor.sort;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.core.key.KeyNormalizer;
import bulti.executor.memory.Arena;
import bulti.executor.memory.ArrayPool;
import bulti.executor.records.StoredPair;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stored pairs in memory, and their order. While all keys are strings, or numbers of one class, in
 * their natural order, it sorts prefixes of their bytes. Otherwise it decodes the keys.
 */
final class SortBuffer {
  /** Keys that agree over this many prefixes are decoded, which bounds the recursion. */
  private static final int DEEPEST = 48;

  private static final int TOUCH_AHEAD = 32;

  private final KeyOrder order;
  private final Codec codec;
  private final ArrayPool pool;
  private final Arena arena;
  private final ByteInput in = new ByteInput();
  private final StoredPair pair = new StoredPair();
  private long[] addresses = new long[16];
  private long[] prefixes = new long[16];
  private int count;
  private long keyBytes;
  private @Nullable KeyKind kind;

  /** Whether the kind changed after some prefixes were taken. */
  private boolean stalePrefixes;

  @SuppressWarnings(
      "unused") // Written so that the compiler keeps the reads that fetch pairs early.
  private int touched;

  SortBuffer(KeyOrder order, Codec codec, ArrayPool pool) {
    this.pool = pool;
    this.arena = new Arena(pool);
    this.order = order;
    this.codec = codec;
    this.kind = order.isNatural() ? null : KeyKind.OBJECT;
  }

  void add(StoredPair added) {
    if (count == addresses.length) {
      addresses = pool.doubled(addresses);
      prefixes = pool.doubled(prefixes);
    }
    addresses[count] = arena.add(added.bytes(), added.start(), added.length());
    keyBytes += added.keyLength();
    KeyKind own = KeyKind.of(added.bytes()[added.keyAt()] & 0xFF);
    if (own != kind) {
      KeyKind wider = kind == null ? own : kind.with(own);
      stalePrefixes |= kind != null && kind != wider;
      kind = wider;
    }
    if (kind != KeyKind.OBJECT) {
      prefixes[count] = prefix(added, 0);
    }
    count++;
  }

  int size() {
    return count;
  }

  boolean sortsUndecoded() {
    return kind != KeyKind.OBJECT;
  }

  /** The memory that the buffer will need until it is sorted. */
  long footprint() {
    long decodedKeys = kind == KeyKind.OBJECT ? 64L * count + 3 * keyBytes : 0;
    return arena.footprint() + 64L * count + decodedKeys;
  }

  void sort() {
    if (kind == KeyKind.OBJECT) {
      if (!trySortNormalized()) {
        sortDecoded(0, count);
      }
    } else if (count > 0) {
      if (stalePrefixes) {
        takePrefixes(0, count, 0);
      }
      PrefixSort sort = new Refinement().sort;
      sort.sort(0, count, 0);
      sort.recycle();
    }
    pool.recycle(prefixes);
    prefixes = new long[0];
  }

  /** Gives the sorted buffer's arrays back. It must not be used again. */
  void recycle() {
    arena.recycle();
    pool.recycle(addresses);
  }

  /**
   * The pair at this place, until the next call. It is fastest when places are asked for in order.
   */
  StoredPair get(int place) {
    if (place % TOUCH_AHEAD == 0) {
      int sum = 0;
      for (int i = place; i < Math.min(count, place + TOUCH_AHEAD); i++) {
        sum += arena.touch(addresses[i]);
      }
      touched = sum;
    }
    return open(place);
  }

  private StoredPair open(int place) {
    arena.open(addresses[place], in);
    pair.readFrom(in);
    return pair;
  }

  private long prefix(StoredPair of, int depth) {
    in.reset(of.bytes(), of.keyAt(), of.keyAt() + of.keyLength());
    return order.orient(Objects.requireNonNull(kind).prefix(in, depth));
  }

  private void takePrefixes(int from, int to, int depth) {
    for (int i = from; i < to; i++) {
      prefixes[i] = prefix(open(i), depth);
    }
  }

  private boolean trySortNormalized() {
    KeyNormalizer normalizer = order.normalizer();
    if (normalizer == null) {
      return false;
    }
    NormalizedSort sort = new NormalizedSort(normalizer, order, prefixes, pool);
    int added = 0;
    while (added < count && sort.tryAdd(open(added).key(codec), addresses[added])) {
      added++;
    }
    if (added == count) {
      sort.sortInto(addresses);
    }
    sort.recycle();
    return added == count;
  }

  private void sortDecoded(int from, int to) {
    new DecodedSort(order, codec, arena, addresses).sort(from, to);
  }

  /** Sorts strings that share a prefix by their next one. */
  private final class Refinement implements PrefixSort.Ties {
    final PrefixSort sort = new PrefixSort(prefixes, addresses, this, pool);

    @Override
    public void settle(int from, int to, int depth) {
      if (Objects.requireNonNull(kind).isComplete(order.orient(prefixes[from]))) {
        return;
      }
      if (depth == DEEPEST) {
        sortDecoded(from, to);
      } else {
        takePrefixes(from, to, depth + 1);
        sort.sort(from, to, depth + 1);
      }
    }
  }
}
