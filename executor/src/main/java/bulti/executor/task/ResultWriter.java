package bulti.executor.task;

import bulti.core.bytes.ByteOutput;
import bulti.core.codec.Codec;
import bulti.core.message.Outcome;
import bulti.core.task.TaskMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Encodes a task's result, and stops it as soon as it passes what the driver would accept. */
final class ResultWriter implements Consumer<@Nullable Object> {
  private static final int CHUNK_BYTES = 1 << 20;

  private final Codec codec;
  private final long limit;
  private final List<byte[]> chunks = new ArrayList<>();
  private final ByteOutput chunk = new ByteOutput(32);
  private long bytes;

  /** A writer of at most {@code limit} bytes; 0 means any number. */
  ResultWriter(Codec codec, long limit) {
    this.codec = codec;
    this.limit = limit;
  }

  @Override
  public void accept(@Nullable Object record) {
    codec.write(record, chunk);
    if (chunk.size() >= CHUNK_BYTES) {
      endChunk();
    }
  }

  Outcome finish(TaskMetrics metrics) {
    if (chunk.size() > 0) {
      endChunk();
    }
    metrics.resultBytes = bytes;
    return new Outcome.Collected(chunks);
  }

  private void endChunk() {
    bytes += chunk.size();
    if (limit > 0 && bytes > limit) {
      throw new TooLargeException(limit);
    }
    chunks.add(chunk.toArray());
    chunk.clear();
  }

  /** One task's result alone is past the limit. */
  static final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLargeException(long limit) {
      super(
          "A task's result is bigger than spark.driver.maxResultSize ("
              + limit
              + " bytes). Save the RDD instead of collecting it, or raise the setting.");
    }
  }
}
