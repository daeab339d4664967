package bulti.executor.sort;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.core.key.KeyNormalizer;
import bulti.executor.memory.Arena;
import bulti.executor.memory.ArrayPool;
import bulti.executor.records.StoredPair;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stored pairs in memory, and their order. While all keys are strings, or numbers of one class, in
 * their natural order, it sorts prefixes of their bytes. Otherwise it decodes the keys, and sorts
 * their normalized bytes where the order is known or can be guessed.
 */
final class SortBuffer {
  /** Keys that agree over this many prefixes are decoded, which bounds the recursion. */
  private static final int DEEPEST = 48;

  private static final int TOUCH_AHEAD = 32;

  /** Fewer keys are compared sooner than a sample of them is studied. */
  private static final int LEAST_NORMALIZED = 512;

  private static final int MOST_SAMPLED = 1024;

  /** Keys that agree over this many normalized words are compared, which bounds the recursion. */
  private static final int MOST_WORDS = 32;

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

  /** Null while a buffer in natural order is empty. */
  @Nullable KeyKind kind() {
    return kind;
  }

  boolean sortsUndecoded() {
    return kind != KeyKind.OBJECT;
  }

  /** The memory that the buffer will need until it is sorted. */
  long footprint() {
    // Two arrays and a spare for each. When they are full, the next pair doubles them.
    long arrays = 4L * Long.BYTES * addresses.length * (count == addresses.length ? 2 : 1);
    return arena.footprint() + arrays + (kind == KeyKind.OBJECT ? decodedKeyBytes() : 0);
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

  /** Sorts by the normalizer that the order is known to have, or else by a guess that holds. */
  private boolean trySortNormalized() {
    if (count < LEAST_NORMALIZED) {
      return false;
    }
    List<@Nullable Object> sample = sample();
    KeyNormalizer known = order.normalizer();
    KeyNormalizer normalizer = known != null ? known : order.guess(sample);
    int width = normalizer == null ? 0 : NormalizedSort.width(normalizer, sample);
    if (normalizer == null || width == 0) {
      return false;
    }
    long affordable = decodedKeyBytes() / Long.BYTES / prefixes.length;
    width = (int) Math.min(Math.min(width, MOST_WORDS), affordable);
    NormalizedSort sort = new NormalizedSort(normalizer, width, prefixes, pool);
    boolean sorted = tryAddAll(sort);
    if (sorted) {
      sort.sort(addresses, prefixes);
    }
    BitSet ties = sort.ties();
    boolean truncated = sort.isTruncated();
    sort.recycle();
    DecodedSort rest = new DecodedSort(order, codec, arena, prefixes);
    if (!sorted || (known == null && !rest.tryFinish(count, ties))) {
      order.stopGuessing();
      return false;
    }
    if (known != null && truncated) {
      rest.sortTies(ties);
    }
    System.arraycopy(prefixes, 0, addresses, 0, count);
    return true;
  }

  private boolean tryAddAll(NormalizedSort sort) {
    for (int place = 0; place < count; place++) {
      if (!sort.tryAdd(open(place).key(codec))) {
        return false;
      }
    }
    return true;
  }

  /** Keys from all over the buffer, two by two: neighbours tend to agree in their first fields. */
  private List<@Nullable Object> sample() {
    int places = Math.min(MOST_SAMPLED, count / 8) / 2;
    List<@Nullable Object> keys = new ArrayList<>();
    for (int i = 0; i < places; i++) {
      int place = (int) ((long) i * count / places);
      keys.add(open(place).key(codec));
      keys.add(open(place + 1).key(codec));
    }
    return keys;
  }

  /** The room for keys that are decoded, or else normalized. */
  private long decodedKeyBytes() {
    return 64L * count + 3 * keyBytes;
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
