package bulti.io.unpack;

import bulti.io.compress.StrictCodecs;
import bulti.io.store.HadoopStore;
import bulti.io.store.MarkingFileSystem;
import bulti.io.store.Store;
import bulti.io.store.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.DeflateCodec;
import org.apache.hadoop.io.compress.GzipCodec;

/** The Hadoop codec that the ending of a file's name picks. */
public final class NamedCodec {
  private static final Map<Class<?>, String> FORMATS =
      Map.of(
          GzipCodec.class, CompressorStreamFactory.GZIP,
          BZip2Codec.class, CompressorStreamFactory.BZIP2,
          StrictCodecs.Zstandard.class, CompressorStreamFactory.ZSTANDARD);
  private static final Set<Class<?>> WITHOUT_SIGNATURE =
      Set.of(
          DefaultCodec.class,
          DeflateCodec.class,
          StrictCodecs.Snappy.class,
          StrictCodecs.Lz4.class);

  private final HadoopStore store;
  private final String file;
  private final CompressionCodec codec;

  /** The codec of a file whose {@link Store#packing} is not plain. */
  public NamedCodec(Store store, String file) throws IOException {
    this.store = store.hadoop();
    this.file = file;
    this.codec = Objects.requireNonNull(this.store.codec(file));
  }

  /** The file's bytes, decompressed. */
  public InputStream open() throws IOException {
    InputStream stored = MarkingFileSystem.open(store, file);
    try {
      return decompress(stored);
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  /** Whether the application or the site brought this codec. */
  boolean isApplications() {
    return !FORMATS.containsKey(codec.getClass()) && !WITHOUT_SIGNATURE.contains(codec.getClass());
  }

  /**
   * Whether the codec is the one to read content with this head. One that the application brought
   * always is.
   *
   * @throws IOException if the content is neither in the codec's format nor in another
   */
  boolean claims(FileHead head) throws IOException {
    String promised = FORMATS.get(codec.getClass());
    if (promised == null) {
      return isApplications() || !head.isPacked(file);
    }
    String format = head.format(file);
    if (format == null) {
      throw new IOException(
          "It is not in "
              + promised
              + " format, though its name says so."
              + (head.isText() ? " If it is plain text, rename it." : ""));
    }
    return format.equals(promised);
  }

  InputStream decompress(InputStream in) throws IOException {
    if (codec.getClass() == BZip2Codec.class) {
      // Hadoop's reader stops quietly where a file was cut short.
      return PackedFormats.decompress(CompressorStreamFactory.BZIP2, in);
    }
    try {
      return codec.createInputStream(in);
    } catch (RuntimeException e) {
      // This is how codecs say that they lack a native library.
      throw new UnavailableException("Its codec cannot start", e);
    }
  }
}
