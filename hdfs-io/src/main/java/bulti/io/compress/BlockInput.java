package bulti.io.compress;

import bulti.core.bytes.BulkInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Reads Hadoop's block format: a block is its plain length, then compressed chunks, each after its
 * own length. The input may end only between blocks.
 */
final class BlockInput extends BulkInputStream {
  /** Far above any codec's buffer, so that a damaged length cannot ask for the whole heap. */
  private static final int LARGEST_CHUNK = 64 << 20;

  private final DataInputStream in;
  private final Decompressor decompressor;
  private int leftInBlock;

  BlockInput(InputStream in, Decompressor decompressor) {
    this.in = new DataInputStream(in);
    this.decompressor = decompressor;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      if (leftInBlock == 0 && !nextBlock()) {
        return -1;
      }
      if (decompressor.needsInput()) {
        nextChunk();
      }
      count = decompressor.decompress(into, at, length);
      leftInBlock -= count;
      if (leftInBlock < 0) {
        throw new IOException("A compressed block is longer than its header says");
      }
    }
    return count;
  }

  private boolean nextBlock() throws IOException {
    while (leftInBlock == 0) {
      int first = in.read();
      if (first < 0) {
        return false;
      }
      leftInBlock = first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort();
    }
    return true;
  }

  private void nextChunk() throws IOException {
    int length = in.readInt();
    if (length <= 0 || length > LARGEST_CHUNK) {
      throw new IOException("It is damaged, or not in Hadoop's block format");
    }
    byte[] chunk = in.readNBytes(length);
    if (chunk.length < length) {
      throw new EOFException();
    }
    decompressor.setInput(chunk, 0, length);
  }
}
