package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.RecordSequence;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects that a sequence's records share. Looking for shared objects costs about as much
 * as writing a small record, so it goes on only while it pays, and otherwise is tried again every
 * so often.
 */
final class SharingSequence implements RecordSequence {
  /** After this many records it is decided whether to go on looking. */
  private static final int TRIAL_RECORDS = 4096;

  /** So many records of up to {@link #SMALL_RECORD} bytes that share nothing end a trial early. */
  private static final int SHORT_TRIAL_RECORDS = 1024;

  private static final long SMALL_RECORD = 128;

  /** For records of this size, looking costs next to nothing. */
  private static final int LARGE_RECORD = 1 << 10;

  /** How much is written without looking before the next trial. */
  private static final long PAUSE_BYTES = 16 << 20;

  /** Records are kept while they may be referred to. Those that share nothing, only up to here. */
  private static final long MOST_KEPT_BYTES = Runtime.getRuntime().maxMemory() / 16;

  /** Fewer records than this, however large, cannot tell whether later ones will share them. */
  private static final int FEWEST_IN_A_TRIAL = 64;

  /** More changes than this in one trial are the mark of an object that is reused. */
  private static final int MOST_CHANGES = 64;

  private final RecordCodec codec;
  private final boolean mayChange;
  private @Nullable EarlierRecords earlier;
  private long pause;

  // The present trial.
  private int records;
  private int changes;
  private long written;
  private long spared;
  private boolean anyShared;

  /** Written since sharing last paid. */
  private long unshared;

  SharingSequence(RecordCodec codec, boolean mayChange, boolean tracksReferences) {
    this.codec = codec;
    this.mayChange = mayChange;
    pause = tracksReferences ? 0 : Long.MAX_VALUE;
  }

  @Override
  public void write(@Nullable Object record, ByteOutput out) {
    int start = out.size();
    if (pause > 0 || record == null || !GraphWriter.hasIdentity(record)) {
      codec.write(record, out);
      pause -= out.size() - start;
    } else {
      writeSharing(record, out);
    }
  }

  @Override
  public void finish() {
    if (earlier != null) {
      earlier.forget();
    }
  }

  private void writeSharing(Object record, ByteOutput out) {
    if (earlier == null) {
      earlier = new EarlierRecords(codec, mayChange);
    }
    int start = out.size();
    long referred = earlier.write(record, out);
    int bytes = out.size() - start;
    changes += referred == EarlierRecords.CHANGED ? 1 : 0;
    spared += Math.max(0, referred - bytes);
    anyShared |= referred > 0;
    written += bytes;
    unshared += bytes;
    if (++records == TRIAL_RECORDS
        || (records == SHORT_TRIAL_RECORDS && !anyShared && written < records * SMALL_RECORD)
        || changes > MOST_CHANGES
        || (unshared > MOST_KEPT_BYTES && records >= FEWEST_IN_A_TRIAL)) {
      endTrial();
    }
  }

  private void endTrial() {
    boolean reused = changes > MOST_CHANGES;
    if (spared >= written / 2) {
      unshared = 0;
    } else if (reused || written < (long) records * LARGE_RECORD) {
      finish();
      unshared = 0;
      pause = Math.max(PAUSE_BYTES, reused ? 16 * written : 0);
    } else if (unshared > MOST_KEPT_BYTES) {
      finish();
      unshared = 0;
    }
    records = 0;
    changes = 0;
    written = 0;
    spared = 0;
    anyShared = false;
  }
}
