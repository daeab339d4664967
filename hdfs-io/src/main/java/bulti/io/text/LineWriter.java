package bulti.io.text;

import bulti.core.bytes.Raw;
import bulti.core.codec.Scalars;
import bulti.core.function.Rethrow;
import bulti.core.task.TaskMetrics;
import bulti.core.task.TaskScope;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes each record's string, in UTF-8, and a line feed. */
public final class LineWriter implements Consumer<@Nullable Object> {
  private static final int BUFFER_BYTES = 128 << 10;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final OutputStream out;
  private final TaskScope scope;
  private final TaskMetrics metrics;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int size;

  LineWriter(OutputStream out, TaskScope scope) {
    this.out = out;
    this.scope = scope;
    this.metrics = scope.metrics();
  }

  /** The line for a record. */
  public static String lineOf(@Nullable Object record) {
    if (record == null) {
      throw new IllegalArgumentException("A text file cannot hold a null record.");
    }
    return record.toString();
  }

  @Override
  public void accept(@Nullable Object record) {
    if (record instanceof EncodedLines lines) {
      overflow(lines.bytes());
      buffer[size++] = '\n';
      metrics.outputRecords += lines.count();
      return;
    }
    String line = lineOf(record);
    byte[] bytes = Scalars.latinBytes(line);
    if (bytes == null || !isAscii(bytes)) {
      bytes = line.getBytes(StandardCharsets.UTF_8);
    }
    if (bytes.length < BUFFER_BYTES - size) {
      System.arraycopy(bytes, 0, buffer, size, bytes.length);
      size += bytes.length;
    } else {
      overflow(bytes);
    }
    buffer[size++] = '\n';
    metrics.outputRecords++;
  }

  void flush() throws IOException {
    if (scope.isCancelled()) {
      throw new CancellationException("The task was cancelled while it wrote.");
    }
    out.write(buffer, 0, size);
    size = 0;
  }

  /** Copies in pieces, since the array may be a string's own and must not reach a stream. */
  private void overflow(byte[] bytes) {
    for (int at = 0; at < bytes.length || size == BUFFER_BYTES; ) {
      if (size == BUFFER_BYTES) {
        try {
          flush();
        } catch (IOException e) {
          throw Rethrow.unchecked(e);
        }
      }
      int count = Math.min(bytes.length - at, BUFFER_BYTES - size);
      System.arraycopy(bytes, at, buffer, size, count);
      size += count;
      at += count;
    }
  }

  private static boolean isAscii(byte[] bytes) {
    int lastWord = bytes.length - Long.BYTES;
    long seen = lastWord < 0 ? Raw.getBytes(bytes, 0, bytes.length) : Raw.getLong(bytes, lastWord);
    for (int at = 0; at < lastWord; at += Long.BYTES) {
      seen |= Raw.getLong(bytes, at);
    }
    return (seen & HIGH_BITS) == 0;
  }
}
