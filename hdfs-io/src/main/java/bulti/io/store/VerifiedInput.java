package bulti.io.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32;

/**
 * Reads a local file against the {@code .crc} file that Hadoop wrote beside it: a header, then a
 * CRC-32 for each chunk of the file.
 */
final class VerifiedInput extends InputStream {
  private static final int MAGIC = 0x63726300;
  private static final int HEADER_BYTES = 8;
  private static final int BATCH_BYTES = 128 << 10;
  private static final int LARGEST_CHUNK = 64 << 20;

  private final Path sumsPath;
  private final FileChannel data;
  private final FileChannel sums;
  private final CRC32 checksum = new CRC32();
  private int chunk;
  private ByteBuffer batch = ByteBuffer.allocate(0);
  private long position;

  private VerifiedInput(Path sumsPath, FileChannel data, FileChannel sums, long position) {
    this.sumsPath = sumsPath;
    this.data = data;
    this.sums = sums;
    this.position = position;
  }

  static VerifiedInput open(Path file, long offset) throws IOException {
    Path sums = LocalFiles.checksumsOf(file);
    FileChannel data = FileChannel.open(file);
    try {
      return new VerifiedInput(sums, data, FileChannel.open(sums), offset);
    } catch (IOException e) {
      data.close();
      throw e;
    }
  }

  long position() {
    return position;
  }

  void seek(long target) {
    long inBatch = batch.position() + target - position;
    if (inBatch >= 0 && inBatch < batch.limit()) {
      batch.position((int) inBatch);
    } else {
      batch.limit(0);
    }
    position = target;
  }

  @Override
  public int available() throws IOException {
    return (int) Math.min(Math.max(0, data.size() - position), Integer.MAX_VALUE);
  }

  @Override
  public int read() throws IOException {
    if (!batch.hasRemaining() && !nextBatch()) {
      return -1;
    }
    position++;
    return batch.get() & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    if (length > 0 && !batch.hasRemaining() && !nextBatch()) {
      return -1;
    }
    int count = Math.min(length, batch.remaining());
    batch.get(into, at, count);
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    try (sums) {
      data.close();
    }
  }

  private boolean nextBatch() throws IOException {
    if (chunk == 0) {
      readHeader();
    }
    long start = position - position % chunk;
    fill(data, batch, start);
    int chunks = (batch.limit() + chunk - 1) / chunk;
    ByteBuffer expected = ByteBuffer.allocate(Integer.BYTES * chunks);
    fill(sums, expected, HEADER_BYTES + start / chunk * Integer.BYTES);
    for (int at = 0; at < batch.limit(); at += chunk) {
      checksum.reset();
      checksum.update(batch.array(), at, Math.min(chunk, batch.limit() - at));
      if (expected.remaining() < Integer.BYTES || expected.getInt() != (int) checksum.getValue()) {
        batch.limit(0);
        throw mismatch("at byte " + (start + at));
      }
    }
    if (position - start > batch.limit()) {
      batch.limit(0);
      return false;
    }
    return batch.position((int) (position - start)).hasRemaining();
  }

  private void readHeader() throws IOException {
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    fill(sums, header, 0);
    int size = header.limit() == HEADER_BYTES && header.getInt() == MAGIC ? header.getInt() : 0;
    if (size <= 0 || size > LARGEST_CHUNK) {
      throw mismatch("which has no proper header");
    }
    long chunks = (data.size() + size - 1) / size;
    if (sums.size() != HEADER_BYTES + chunks * Integer.BYTES) {
      throw mismatch("which is for a file of another length");
    }
    chunk = size;
    batch = ByteBuffer.allocate(size * (int) Math.max(1, Math.min(chunks, BATCH_BYTES / size)));
  }

  private IOException mismatch(String where) {
    return HadoopErrors.checksum(
        "It fails its checksum in "
            + sumsPath
            + ", "
            + where
            + ". If the file was changed on purpose, delete that checksum file",
        position);
  }

  private static void fill(FileChannel from, ByteBuffer into, long start) throws IOException {
    into.clear();
    int count = 0;
    while (count >= 0 && into.hasRemaining()) {
      count = from.read(into, start + into.position());
    }
    into.flip();
  }
}
