package bulti.sql.files.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * Compresses pages. Snappy, which nearly all files have, goes straight from array to array; the
 * library's other codecs go through streams, and start Hadoop.
 */
final class PageCodecs implements CompressionCodecFactory {
  private static final int PAGE_BYTES = 64 << 10;

  private @Nullable CompressionCodecFactory library;

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName name) {
    return isDirect(name) ? new Direct(name) : library().getCompressor(name);
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
    return isDirect(name) ? new Direct(name) : library().getDecompressor(name);
  }

  @Override
  public void release() {
    if (library != null) {
      library.release();
    }
  }

  /** The bytes in a buffer that has an array, copied only if they lie in several. */
  static ByteBuffer bufferOf(BytesInput bytes) throws IOException {
    int size = Math.toIntExact(bytes.size());
    return size == 0 ? ByteBuffer.allocate(0) : bytes.toInputStream().slice(size);
  }

  private static boolean isDirect(CompressionCodecName name) {
    return name == CompressionCodecName.SNAPPY || name == CompressionCodecName.UNCOMPRESSED;
  }

  private CompressionCodecFactory library() {
    if (library == null) {
      library = new CodecFactory(new PlainParquetConfiguration(), PAGE_BYTES);
    }
    return library;
  }

  private record Direct(CompressionCodecName getCodecName)
      implements BytesInputCompressor, BytesInputDecompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      if (getCodecName == CompressionCodecName.UNCOMPRESSED) {
        return page;
      }
      ByteBuffer plain = bufferOf(page);
      byte[] packed = new byte[Snappy.maxCompressedLength(plain.remaining())];
      int start = plain.arrayOffset() + plain.position();
      int size = Snappy.compress(plain.array(), start, plain.remaining(), packed, 0);
      return BytesInput.from(packed, 0, size);
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      if (getCodecName == CompressionCodecName.UNCOMPRESSED || size == 0) {
        return size == 0 ? BytesInput.from(new byte[0]) : page;
      }
      ByteBuffer packed = bufferOf(page);
      int start = packed.arrayOffset() + packed.position();
      // The native code trusts the length that the data gives.
      if (Snappy.uncompressedLength(packed.array(), start, packed.remaining()) != size) {
        throw new IOException("A page does not have the length that its header gives");
      }
      byte[] plain = new byte[size];
      Snappy.uncompress(packed.array(), start, packed.remaining(), plain, 0);
      return BytesInput.from(plain);
    }

    @Override
    public void decompress(ByteBuffer page, int packedSize, ByteBuffer plain, int size)
        throws IOException {
      plain.put(
          bufferOf(decompress(BytesInput.from(page.slice(page.position(), packedSize)), size)));
    }

    @Override
    public void release() {}
  }
}
