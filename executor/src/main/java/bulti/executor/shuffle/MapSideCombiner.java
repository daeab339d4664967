package bulti.executor.shuffle;

import bulti.core.bytes.Codec;
import bulti.core.codec.ValueCopier;
import bulti.core.plan.Arrangement;
import bulti.executor.arrange.DeferringCombiner;
import bulti.executor.records.PairInput;
import bulti.executor.records.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.KeyResults;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Combines a map task's values by key before they are written. While keys hardly ever repeat they
 * skip the table. That is judged from the keys alone and never from the memory, so a task that runs
 * again writes the same pairs.
 */
final class MapSideCombiner implements Consumer<@Nullable Object> {
  /** Where the pairs go. */
  interface Output {
    /** Is shown each key that is matched by the program's own hash, as it comes. */
    void seeHashed(Object key);

    /** Writes a pair, whose key the {@link EncodedKey} is set to already. */
    void write(int partition, @Nullable Object value);
  }

  /** In this many records, repeats that are worth a table have shown. */
  private static final int STRETCH = 1 << 19;

  /** Keys that skip the table are judged sooner, since every repeat among them is written. */
  private static final int SKIPPING_STRETCH = 1 << 16;

  private static final int REVIEW_EVERY = 1 << 10;

  private final Workspace workspace;
  private final Arrangement.Combined combined;
  private final EncodedKey key;
  private final Codec codec;
  private final KeyPlacement placement;
  private final Output output;
  private final boolean placesOnArrival;
  private final NewKeys newKeys = new NewKeys();

  /** Null while keys skip the table. */
  private @Nullable DeferringCombiner combiner;

  private int records;

  /** A combiner that sets {@code key} to each pair's key before it gives the pair to the output. */
  MapSideCombiner(
      Workspace workspace,
      Arrangement.Combined combined,
      EncodedKey key,
      KeyPlacement placement,
      Output output) {
    this.workspace = workspace;
    this.combined = combined;
    this.key = key;
    this.codec = workspace.codecs().newCodec();
    this.output = output;
    this.placement = placement;
    this.placesOnArrival = !placement.placesCopiesAlike();
    this.combiner = newCombiner();
  }

  /** Small enough to be inlined into the chain, which then need not allocate the pair. */
  @Override
  public void accept(@Nullable Object record) {
    Tuple2<?, ?> pair = PairInput.pair(record);
    add(pair._1(), pair._2());
  }

  private void add(@Nullable Object keyObject, @Nullable Object value) {
    key.set(keyObject);
    newKeys.see(key.digest());
    if (keyObject != null && key.isHashed()) {
      output.seeHashed(keyObject);
      if (placesOnArrival && combiner != null) {
        key.attach(placement.of(keyObject));
      }
    }
    if (combiner == null) {
      output.write(placement.of(keyObject, key), value);
    } else {
      combiner.add(value);
    }
    // A frequent test: a branch first taken late has the whole chain compiled again.
    if ((++records & (REVIEW_EVERY - 1)) == 0) {
      review();
    }
  }

  /** Writes what the table holds. */
  void flush() {
    if (combiner == null) {
      return;
    }
    for (KeyResults results = combiner.finish(); results.next(); ) {
      int partition = placesOnArrival && key.isHashed() ? key.detach() : placement.ofCopy(key);
      output.write(partition, results.value());
    }
    combiner = null;
  }

  private void review() {
    // Where values are turned into combinations, those may be far larger, so every repeat counts.
    if (records < (combiner == null ? SKIPPING_STRETCH : STRETCH) || combined.create() != null) {
      return;
    }
    double fresh = (double) newKeys.countAndRestart() / records;
    records = 0;
    if (fresh > 0.9) {
      flush();
    } else if (combiner == null && fresh < 0.7) {
      combiner = newCombiner();
    }
  }

  private DeferringCombiner newCombiner() {
    return new DeferringCombiner(workspace, combined, key, codec, new ValueCopier(codec));
  }
}
