package bulti.io.text;

import com.google.common.io.Closer;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes lines to one file for each key, with few files open. The first keys' lines go straight to
 * their files. The others wait, in memory and then in one local file, and each of their files is
 * written whole at the end.
 */
public final class KeyedLines implements Closeable {
  private static final int STREAMED_KEYS = 8;
  private static final int MEMORY_BYTES = 8 << 20;

  private final Opener opener;
  private final Closer open = Closer.create();
  private final Map<String, OutputStream> streamed = new HashMap<>();
  private final Map<String, Waiting> waiting = new LinkedHashMap<>();
  private @Nullable FileChannel spill;
  private long held;

  /** Creates a key's file. */
  public interface Opener {
    OutputStream create(String key) throws IOException;
  }

  private record Run(long start, int length) {}

  private static final class Waiting {
    final List<Run> spilled = new ArrayList<>();
    ByteArrayOutputStream latest = new ByteArrayOutputStream(0);
  }

  public KeyedLines(Opener opener) {
    this.opener = opener;
  }

  public void write(String key, byte[] line) throws IOException {
    OutputStream out = streamed.get(key);
    if (out == null && streamed.size() < STREAMED_KEYS) {
      out = open.register(new BufferedOutputStream(opener.create(key), 64 << 10));
      streamed.put(key, out);
    } else if (out == null) {
      out = waiting.computeIfAbsent(key, unused -> new Waiting()).latest;
      held += line.length + 1;
    }
    out.write(line);
    out.write('\n');
    if (held > MEMORY_BYTES) {
      spill();
    }
  }

  @Override
  public void close() throws IOException {
    try (FileChannel runs = spill) {
      open.close();
      for (Map.Entry<String, Waiting> key : waiting.entrySet()) {
        try (OutputStream out = opener.create(key.getKey())) {
          if (runs != null) {
            copy(runs, key.getValue().spilled, out);
          }
          key.getValue().latest.writeTo(out);
        }
      }
    } finally {
      waiting.clear();
    }
  }

  private void spill() throws IOException {
    if (spill == null) {
      spill =
          FileChannel.open(
              Files.createTempFile("bulti-by-key", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    long end = spill.position();
    OutputStream out = new BufferedOutputStream(Channels.newOutputStream(spill), 64 << 10);
    for (Waiting key : waiting.values()) {
      int length = key.latest.size();
      if (length > 0) {
        key.spilled.add(new Run(end, length));
        key.latest.writeTo(out);
        key.latest = new ByteArrayOutputStream(0);
        end += length;
      }
    }
    out.flush();
    held = 0;
  }

  private static void copy(FileChannel from, List<Run> runs, OutputStream out) throws IOException {
    for (Run run : runs) {
      ByteBuffer bytes = ByteBuffer.allocate(run.length());
      while (bytes.hasRemaining()) {
        if (from.read(bytes, run.start() + bytes.position()) < 0) {
          throw new EOFException("A local file of waiting lines was cut short.");
        }
      }
      out.write(bytes.array());
    }
  }
}
