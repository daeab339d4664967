package bulti.executor.cache;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.codec.Codec;
import bulti.core.message.Parcel;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The serialized form of a cached partition, the same in memory, on disk and between executors: a
 * row of batches. A batch is its payload's length, its number of records, the payload's checksum,
 * the checksum of those three, and the payload.
 */
final class Batches {
  static final int HEADER = 16;
  private static final int RECORDS_AT = 4;
  private static final int PAYLOAD_CHECKSUM_AT = 8;
  private static final int HEADER_CHECKSUM_AT = 12;
  private static final int FULL = 64 << 10;

  /** Batches, one at a time. */
  interface Reader extends Closeable {
    /** The next batch, which the caller must not change, or null at the end. */
    byte @Nullable [] next() throws IOException;

    @Override
    default void close() throws IOException {}
  }

  private Batches() {}

  static int records(byte[] batch) {
    return Raw.getInt(batch, RECORDS_AT);
  }

  /** Encodes records as the batches are asked for. */
  static Reader encoding(Iterator<@Nullable Object> records, Codec codec) {
    ByteOutput out = new ByteOutput(1 << 10);
    return () -> {
      out.resize(HEADER);
      int count = 0;
      for (; out.size() < FULL && records.hasNext(); count++) {
        codec.write(records.next(), out);
      }
      return count == 0 ? null : seal(out.toArray(), count);
    };
  }

  /**
   * Reads batches from a file or a peer, and throws {@link IOException} at the first damaged one.
   */
  static Reader checking(InputStream in) {
    return new Reader() {
      @Override
      public byte @Nullable [] next() throws IOException {
        byte[] header = in.readNBytes(HEADER);
        if (header.length == 0) {
          return null;
        }
        // The length is checked before it is used to allocate.
        require(
            header.length == HEADER
                && Raw.getInt(header, HEADER_CHECKSUM_AT)
                    == checksum(header, 0, HEADER_CHECKSUM_AT));
        int length = Raw.getInt(header, 0);
        byte[] batch = Arrays.copyOf(header, HEADER + length);
        require(
            in.readNBytes(batch, HEADER, length) == length
                && Raw.getInt(batch, PAYLOAD_CHECKSUM_AT) == checksum(batch, HEADER, length));
        return batch;
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  private static byte[] seal(byte[] batch, int records) {
    Raw.putInt(batch, 0, batch.length - HEADER);
    Raw.putInt(batch, RECORDS_AT, records);
    Raw.putInt(batch, PAYLOAD_CHECKSUM_AT, checksum(batch, HEADER, batch.length - HEADER));
    Raw.putInt(batch, HEADER_CHECKSUM_AT, checksum(batch, 0, HEADER_CHECKSUM_AT));
    return batch;
  }

  private static int checksum(byte[] bytes, int from, int count) {
    return Parcel.checksum(bytes, from, count);
  }

  private static void require(boolean sound) throws IOException {
    if (!sound) {
      throw new IOException("A cached partition's bytes are damaged or cut short.");
    }
  }
}
