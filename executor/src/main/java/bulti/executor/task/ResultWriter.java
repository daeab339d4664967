package bulti.executor.task;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.RecordSequence;
import bulti.core.message.Outcome;
import bulti.core.task.TaskMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Encodes a task's result, and stops it as soon as it passes what the driver would accept. */
final class ResultWriter implements Consumer<@Nullable Object> {
  private static final int CHUNK_BYTES = 1 << 20;

  private final RecordSequence records;
  private final LongPredicate driverTakes;
  private final List<byte[]> chunks = new ArrayList<>();
  private final ByteOutput chunk = new ByteOutput(32);
  private long bytes;

  /** {@code driverTakes} is asked for the size so far after each full chunk. */
  ResultWriter(Codec codec, LongPredicate driverTakes) {
    this.records = codec.newSequence(true);
    this.driverTakes = driverTakes;
  }

  @Override
  public void accept(@Nullable Object record) {
    records.write(record, chunk);
    if (chunk.size() >= CHUNK_BYTES) {
      if (!driverTakes.test(bytes + chunk.size())) {
        throw new CancellationException("The driver does not take the task's result.");
      }
      endChunk();
    }
  }

  Outcome finish(TaskMetrics metrics) {
    records.finish();
    if (chunk.size() > 0) {
      endChunk();
    }
    metrics.resultBytes = bytes;
    return new Outcome.Collected(chunks);
  }

  private void endChunk() {
    bytes += chunk.size();
    chunks.add(chunk.toArray());
    chunk.clear();
  }
}
