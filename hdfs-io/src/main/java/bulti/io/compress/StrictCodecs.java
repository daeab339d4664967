package bulti.io.compress;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.io.compress.ZStandardCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Bulti's stand-ins for three of Hadoop's codecs. They read and write the same formats. */
public final class StrictCodecs {
  static final String KEY = "io.compression.codecs";

  private StrictCodecs() {}

  /** Has every reader that picks a codec by a file's name pick these, unless the user names one. */
  public static void install(Configuration configuration) {
    String prefix = StrictCodecs.class.getName();
    List<String> names =
        new ArrayList<>(List.of(prefix + "$Snappy", prefix + "$Lz4", prefix + "$Zstandard"));
    // Of the codecs for one ending the last wins, and many sites list Hadoop's own.
    for (String name : configuration.getTrimmedStrings(KEY)) {
      if (!name.matches("org\\.apache\\.hadoop\\.io\\.compress\\.(Snappy|Lz4|ZStandard)Codec")
          && !names.contains(name)) {
        names.add(name);
      }
    }
    configuration.set(KEY, String.join(",", names));
  }

  /** The codec that writes a whole file in the format of the class with this name. */
  public static CompressionCodec forWriting(String name, Configuration configuration) {
    try {
      Class<?> type = configuration.getClassByName(name);
      return type == ZStandardCodec.class
          ? new Zstandard()
          : (CompressionCodec) ReflectionUtils.newInstance(type, configuration);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException("The codec " + name + " is not in any jar.", e);
    }
  }

  /** Snappy in Hadoop's blocks. */
  public static final class Snappy extends SnappyCodec {
    @Override
    public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
        throws IOException {
      return new Unpacked(in, new BlockInput(in, decompressor));
    }
  }

  /** LZ4 in Hadoop's blocks. */
  public static final class Lz4 extends Lz4Codec {
    @Override
    public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
        throws IOException {
      return new Unpacked(in, new BlockInput(in, decompressor));
    }
  }

  /** Zstandard, for which Hadoop's own codec needs Hadoop's native library. */
  public static final class Zstandard implements CompressionCodec {
    @Override
    public CompressionInputStream createInputStream(InputStream in) throws IOException {
      return new Unpacked(in, new ZstdInputStream(in));
    }

    @Override
    public CompressionInputStream createInputStream(InputStream in, Decompressor unused)
        throws IOException {
      return createInputStream(in);
    }

    @Override
    public CompressionOutputStream createOutputStream(OutputStream target) throws IOException {
      return new CompressionOutputStream(new ZstdOutputStream(target).setChecksum(true)) {
        @Override
        public void write(int value) throws IOException {
          out.write(value);
        }

        @Override
        public void write(byte[] bytes, int at, int length) throws IOException {
          out.write(bytes, at, length);
        }

        @Override
        public void finish() throws IOException {
          out.flush();
        }

        @Override
        public void resetState() {}
      };
    }

    @Override
    public CompressionOutputStream createOutputStream(OutputStream out, Compressor unused)
        throws IOException {
      return createOutputStream(out);
    }

    @Override
    public @Nullable Class<? extends Compressor> getCompressorType() {
      return null;
    }

    @Override
    public @Nullable Compressor createCompressor() {
      return null;
    }

    @Override
    public @Nullable Class<? extends Decompressor> getDecompressorType() {
      return null;
    }

    @Override
    public @Nullable Decompressor createDecompressor() {
      return null;
    }

    @Override
    public String getDefaultExtension() {
      return ".zst";
    }
  }

  /** An ordinary stream in the type that codecs return. */
  private static final class Unpacked extends CompressionInputStream {
    private final InputStream content;

    Unpacked(InputStream stored, InputStream content) throws IOException {
      super(stored);
      this.content = content;
    }

    @Override
    public int read() throws IOException {
      return content.read();
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      return content.read(into, at, length);
    }

    @Override
    public void resetState() {}

    @Override
    public void close() throws IOException {
      try (content) {
        super.close();
      }
    }
  }
}
