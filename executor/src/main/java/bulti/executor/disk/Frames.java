package bulti.executor.disk;

import bulti.core.bytes.Checksums;
import bulti.core.bytes.DamagedDataException;
import bulti.core.bytes.Raw;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.IntFunction;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/**
 * Seals runs of whole records into frames, which {@link FrameReader} opens. A frame is four
 * integers (stored length, plain length, checksum of the content, check of those three) and its
 * content, compressed if the lengths differ. For one thread.
 */
public final class Frames {
  /** How many bytes of records to gather before sealing them. */
  public static final int TARGET_BYTES = 64 << 10;

  public static final int HEADER_BYTES = 16;

  /** Below this, compression saves less than loading its library costs a small job. */
  private static final int LEAST_COMPRESSED = 4 << 10;

  /** Above this, the frame is one huge record, and a compressed copy would strain the heap. */
  private static final int MOST_COMPRESSED = 16 << 20;

  private static final int LONGEST_REST = 64;

  private final Compression compression;
  private byte[] compressed = {};
  private int rest;
  private int nextRest = 1;

  public Frames(Compression compression) {
    this.compression = compression;
  }

  /**
   * The frame for the first {@code length} bytes, in an array of at least the size that {@code
   * room} is asked for.
   */
  public byte[] seal(byte[] records, int length, IntFunction<byte[]> room) {
    int stored = tryCompress(records, length);
    byte[] content = stored < length ? compressed : records;
    byte[] frame = room.apply(HEADER_BYTES + stored);
    System.arraycopy(content, 0, frame, HEADER_BYTES, stored);
    int sum = Checksums.crc32c(content, 0, stored);
    Raw.putInt(frame, 0, stored);
    Raw.putInt(frame, 4, length);
    Raw.putInt(frame, 8, sum);
    Raw.putInt(frame, 12, headerCheck(stored, length, sum));
    return frame;
  }

  /** Writes a sealed frame, and returns its length. */
  public static int write(byte[] frame, OutputStream out) throws IOException {
    int length = HEADER_BYTES + Raw.getInt(frame, 0);
    // The JDK copies each write to native memory, which the container's limit counts.
    for (int at = 0; at < length; ) {
      int count = Math.min(1 << 20, length - at);
      out.write(frame, at, count);
      at += count;
    }
    return length;
  }

  /** Vouches for the lengths before a reader allocates by them. A header of zeros fails it. */
  static int headerCheck(int stored, int length, int sum) {
    long mixed = (((long) stored << 32 | length) + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 32) ^ sum) * 0xBF58476D1CE4E5B9L;
    return (int) (mixed >>> 32);
  }

  static void decompress(byte[] stored, int from, int storedLength, byte[] plain, int length) {
    try {
      if (Lz4.DECOMPRESSOR.decompress(stored, from, storedLength, plain, 0, length) != length) {
        throw new DamagedDataException("A frame decompresses to the wrong length.");
      }
    } catch (LZ4Exception e) {
      throw new DamagedDataException("A frame does not decompress.", e);
    }
  }

  /** Data that barely shrinks is tried ever more rarely: finding no matches is LZ4's slow case. */
  private int tryCompress(byte[] records, int length) {
    if (compression == Compression.NEVER || length < LEAST_COMPRESSED || length > MOST_COMPRESSED) {
      return length;
    }
    if (rest > 0) {
      rest--;
      return length;
    }
    int most = Lz4.COMPRESSOR.maxCompressedLength(length);
    if (compressed.length < most) {
      compressed = new byte[most + most / 8];
    }
    int stored = Lz4.COMPRESSOR.compress(records, 0, length, compressed, 0, most);
    if (compression.pays(stored, length)) {
      nextRest = 1;
    } else {
      rest = nextRest;
      nextRest = Math.min(LONGEST_REST, 2 * nextRest);
    }
    return Math.min(stored, length);
  }

  private static final class Lz4 {
    static final LZ4Compressor COMPRESSOR = LZ4Factory.fastestInstance().fastCompressor();
    static final LZ4SafeDecompressor DECOMPRESSOR = LZ4Factory.fastestInstance().safeDecompressor();
  }
}
