package bulti.executor.shuffle;

import bulti.core.plan.Arrangement;
import bulti.executor.memory.Reservation;
import bulti.executor.pair.PairInput;
import bulti.executor.pair.Workspace;
import bulti.executor.table.CombineTable;
import bulti.executor.table.EncodedKey;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Combines a map task's values by key before they are written. A full table is simply written out,
 * since the reducer merges what it gets. Keys that hardly ever repeat skip the table.
 */
final class MapSideCombiner implements Consumer<@Nullable Object> {
  /** By this many records, repeats that are worth a table have shown. */
  private static final int TRIAL_RECORDS = 1 << 19;

  private static final int REVIEW_EVERY = 1 << 10;

  private final Arrangement.Combined combined;
  private final EncodedKey key;
  private final BiConsumer<@Nullable Object, @Nullable Object> output;
  private final Reservation memory;
  private CombineTable table;
  private long records;
  private boolean bypass;

  /** A combiner that sets {@code key} to each pair's key before it gives the pair to the output. */
  MapSideCombiner(
      Workspace workspace,
      Arrangement.Combined combined,
      EncodedKey key,
      BiConsumer<@Nullable Object, @Nullable Object> output) {
    this.combined = combined;
    this.key = key;
    this.output = output;
    this.memory = workspace.memory().reserveRepeatable();
    this.table = newTable();
  }

  @Override
  public void accept(@Nullable Object record) {
    Tuple2<?, ?> pair = PairInput.pair(record);
    key.set(pair._1());
    if (bypass) {
      output.accept(pair._1(), pair._2());
      return;
    }
    boolean fits = table.add(key, pair._2());
    // One test, and a frequent one: a branch first taken late has the whole chain compiled again.
    if ((fits ? ++records & (REVIEW_EVERY - 1) : 0) == 0) {
      review(fits);
    }
  }

  void flush() {
    for (CombineTable.Entries entries = table.entries(key); entries.next(); ) {
      output.accept(key.decode(), entries.value());
    }
    table.recycle();
    table = newTable();
    records = 0;
  }

  private void review(boolean fits) {
    // Where values are turned into combinations, those may be far larger, so every repeat counts.
    bypass =
        records == TRIAL_RECORDS
            && combined.create() == null
            && table.size() > TRIAL_RECORDS - TRIAL_RECORDS / 16;
    if (bypass || !fits) {
      flush();
    }
  }

  private CombineTable newTable() {
    return new CombineTable(combined.create(), combined.add(), memory);
  }
}
