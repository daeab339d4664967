package bulti.executor.arrange;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.closure.Determinism;
import bulti.core.closure.Immutability;
import bulti.core.function.FunctionWrapper;
import bulti.core.plan.Arrangement;
import bulti.core.reflect.InstanceField;
import bulti.executor.records.Fields;
import bulti.executor.records.HeldPairs;
import bulti.executor.records.PairReader;
import bulti.executor.records.StoredPair;
import bulti.executor.records.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.KeyResults;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a large table of growing objects away from the garbage collector, which would copy each of
 * them. Once the table holds a few thousand results with collections in them, it takes no new keys.
 * Their values wait encoded, in buckets that are folded one by one at the end, so that their
 * results die young.
 *
 * <p>Each key's values are still folded in order, into one result that is never copied. When a
 * value cannot wait, or too many do, all go into the table after all. Whether and when that happens
 * depends on the records alone, so a task that runs again gives its keys in the same order.
 */
public final class DeferringCombiner {
  private static final int TABLE_KEYS = 1 << 12;
  private static final int DEEPEST_COLLECTION = 3;
  private static final long LEAST_WAITING_BYTES = 8 << 20;
  private static final long MOST_WAITING_BYTES = 128 << 20;
  private static final int REVIEW_EVERY = 1 << 10;

  private final Workspace workspace;
  private final Arrangement.Combined functions;
  private final EncodedKey key;
  private final Codec codec;
  private final Combiner combiner;
  private final long mostWaitingBytes;
  private final ByteOutput encoded = new ByteOutput(0);
  private final ByteInput reading = new ByteInput();
  private final StoredPair written = new StoredPair();

  /** Null while the table takes new keys. */
  private @Nullable HeldPairs waiting;

  private long waitingBytes;
  private boolean decided;
  private int records;

  /** As a {@link Combiner}, for keys and results that are shuffled or have been. */
  public DeferringCombiner(
      Workspace workspace,
      Arrangement.Combined functions,
      EncodedKey key,
      Codec codec,
      UnaryOperator<@Nullable Object> keep) {
    this.workspace = workspace;
    this.functions = functions;
    this.key = key;
    this.codec = codec;
    this.combiner = new Combiner(workspace, functions, key, codec, keep);
    this.mostWaitingBytes = Math.min(MOST_WAITING_BYTES, combiner.floor() / 2);
    this.decided = mostWaitingBytes < LEAST_WAITING_BYTES;
  }

  /** Takes a value that the program made. */
  public void add(@Nullable Object value) {
    if (waiting != null) {
      addOrDefer(value);
      return;
    }
    combiner.add(value);
    if (isTimeToDefer()) {
      beginDeferring();
    }
  }

  /** Takes stored pairs. */
  void addAll(PairReader reader) {
    StoredPair pair = reader.pair();
    while (reader.next()) {
      key.set(pair);
      if (waiting == null) {
        combiner.add(pair);
        if (isTimeToDefer()) {
          beginDeferring();
        }
      } else {
        addOrDefer(pair);
      }
    }
  }

  /** As {@link Combiner#finish}. */
  public KeyResults finish() {
    KeyResults early = combiner.finish();
    HeldPairs rest = waiting;
    return rest == null
        ? early
        : KeyResults.chain(
            1 + Buckets.COUNT,
            part -> part == 0 ? early : combiner.combineApart(rest.read(part - 1)));
  }

  private boolean isTimeToDefer() {
    if ((++records & (REVIEW_EVERY - 1)) != 0
        || decided
        || !combiner.isWithinFloor()
        || combiner.size() < TABLE_KEYS) {
      return false;
    }
    decided = true;
    return holdsCollection(combiner.firstResult(), DEEPEST_COLLECTION)
        && ignoresOrder(functions.add())
        && ignoresOrder(functions.create());
  }

  /** Results of a fixed size cost the collector less than their values' detour would. */
  private static boolean holdsCollection(@Nullable Object part, int depthLeft) {
    if (part == null || Immutability.isValue(part.getClass()) || part instanceof Enum) {
      return false;
    }
    if (part instanceof Collection
        || part instanceof Map
        || part instanceof Object[]
        || part instanceof scala.collection.Iterable) {
      return true;
    }
    if (depthLeft > 0) {
      for (InstanceField field : InstanceField.allOf(part.getClass())) {
        if (!field.type().isPrimitive() && holdsCollection(field.reference(part), depthLeft - 1)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A function with state could tell that the keys' folds no longer take turns. */
  private static boolean ignoresOrder(@Nullable Object function) {
    return Determinism.appearsIn(
        function instanceof FunctionWrapper wrapper ? wrapper.wrapped() : function);
  }

  private void beginDeferring() {
    combiner.flush();
    waiting = new HeldPairs(workspace, Buckets.COUNT, workspace.memory().reserveRepeatable());
  }

  private void addOrDefer(@Nullable Object value) {
    if (combiner.holds(key)) {
      combiner.add(value);
      checkTable();
      return;
    }
    boolean mayWait =
        functions.create() == null ? Immutability.isSmallValue(value) : isPlain(value);
    encoded.clear();
    key.writeTo(encoded);
    Fields.write(mayWait ? value : null, codec, encoded);
    reading.reset(encoded.array(), 0, encoded.size());
    written.readFrom(reading);
    if (!mayWait || !tryDefer(written)) {
      giveUp();
      key.set(written);
      combiner.add(value);
    }
  }

  private void addOrDefer(StoredPair pair) {
    if (combiner.holds(key)) {
      combiner.add(pair);
      checkTable();
    } else if (!tryDefer(pair)) {
      giveUp();
      key.set(pair);
      combiner.add(pair);
    }
  }

  /** Such a value's copy serves as well, even where the program never has values serialized. */
  private static boolean isPlain(@Nullable Object value) {
    return Immutability.isValueOrPair(value) && Immutability.isSmallValue(value);
  }

  private boolean tryDefer(StoredPair pair) {
    waitingBytes += pair.length();
    return waitingBytes <= mostWaitingBytes
        && Objects.requireNonNull(waiting).tryAdd(Buckets.FIRST.of(key), pair);
  }

  private void checkTable() {
    if (!combiner.isWithinFloor()) {
      giveUp();
    }
  }

  private void giveUp() {
    HeldPairs pairs = Objects.requireNonNull(waiting);
    waiting = null;
    for (int bucket = 0; bucket < Buckets.COUNT; bucket++) {
      combiner.addAll(pairs.read(bucket));
    }
  }
}
