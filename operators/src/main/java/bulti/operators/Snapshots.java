package bulti.operators;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.RecordSequence;
import bulti.core.closure.Immutability;
import bulti.core.function.Rethrow;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies the records that a task picks, as they are now. What they share, their copies share. */
final class Snapshots {
  /** A sequence holds on to its records, also to those that the task has dropped since. */
  private static final int MOST_IN_A_SEQUENCE = 1 << 14;

  private final Codec codec;
  private final ByteOutput out = new ByteOutput(32);
  private final ByteInput in = new ByteInput();
  private RecordSequence sequence;
  private long count;

  Snapshots(Codec codec) {
    this.codec = codec;
    sequence = codec.newSequence(true);
  }

  /**
   * A record that cannot be serialized is refused with an undeclared {@link java.io.IOException}.
   */
  @Nullable Object take(@Nullable Object record) {
    if (Immutability.isValueOrPair(record)) {
      return record;
    } else if (++count % MOST_IN_A_SEQUENCE == 0) {
      sequence.finish();
      sequence = codec.newSequence(true);
    }
    out.clear();
    try {
      sequence.write(record, out);
    } catch (UncheckedIOException e) {
      throw Rethrow.unchecked(Objects.requireNonNullElse(e.getCause(), e));
    }
    in.reset(out.array(), 0, out.size());
    return codec.read(in);
  }

  /** See {@link RecordSequence#finish}. */
  void finish() {
    sequence.finish();
  }
}
