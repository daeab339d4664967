package bulti.executor.cache;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.DamagedDataException;
import bulti.executor.disk.Compression;
import bulti.executor.disk.FrameReader;
import bulti.executor.disk.Frames;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The serialized form of a cached partition, the same in memory, on disk and between executors: a
 * row of batches. A batch is one of the {@link Frames}, never compressed, so that its records are
 * decoded where they lie.
 */
final class Batches {

  /** Batches, one at a time. */
  interface Reader extends Closeable {
    /** The next batch, which the caller must not change, or null at the end. */
    byte @Nullable [] next() throws IOException;

    @Override
    default void close() throws IOException {}
  }

  private Batches() {}

  /** Encodes records as the batches are asked for. */
  static Reader encoding(Iterator<@Nullable Object> records, Codec codec) {
    ByteOutput out = new ByteOutput(1 << 10);
    Frames frames = new Frames(Compression.NEVER);
    return () -> {
      out.clear();
      while (out.size() < Frames.TARGET_BYTES && records.hasNext()) {
        codec.write(records.next(), out);
      }
      return out.size() == 0 ? null : frames.seal(out.array(), out.size(), byte[]::new);
    };
  }

  /**
   * Reads batches from a file or a peer, and throws {@link IOException} at the first damaged one.
   */
  static Reader checking(InputStream in) {
    FrameReader frames = new FrameReader(in);
    return new Reader() {
      @Override
      public byte @Nullable [] next() throws IOException {
        try {
          return frames.nextSealed();
        } catch (DamagedDataException e) {
          throw new IOException("A cached partition's bytes are damaged or cut short.", e);
        }
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }
}
