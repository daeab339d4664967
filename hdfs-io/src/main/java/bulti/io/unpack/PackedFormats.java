package bulti.io.unpack;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/**
 * The formats that Commons Compress recognises and decompresses. Those whose signature is too short
 * to trust, such as zlib's, are left out.
 */
final class PackedFormats {
  private static final Set<String> ARCHIVES =
      Set.of(ArchiveStreamFactory.ZIP, ArchiveStreamFactory.TAR, ArchiveStreamFactory.SEVEN_Z);
  private static final Set<String> COMPRESSORS =
      Set.of(
          CompressorStreamFactory.GZIP,
          CompressorStreamFactory.BZIP2,
          CompressorStreamFactory.XZ,
          CompressorStreamFactory.LZMA,
          CompressorStreamFactory.ZSTANDARD,
          CompressorStreamFactory.LZ4_FRAMED,
          CompressorStreamFactory.SNAPPY_FRAMED,
          CompressorStreamFactory.Z);

  /** Twice what {@code xz -9} takes. A header cannot ask for more. */
  private static final int DECODER_KIB = 132 << 10;

  static final int BUFFER_BYTES = 64 << 10;

  private PackedFormats() {}

  static @Nullable String detect(byte[] head) {
    // Archives come first, since a tar begins with a file's name, which may be any signature.
    String archive = archiveOf(head);
    return archive != null ? archive : compressorOf(head);
  }

  static boolean isArchive(String format) {
    return ARCHIVES.contains(format);
  }

  /** Decompresses all the streams that lie end to end in {@code in}. */
  static InputStream decompress(String format, InputStream in) throws IOException {
    try {
      return new CompressorStreamFactory(true, DECODER_KIB)
          .createCompressorInputStream(format, new BufferedInputStream(in, BUFFER_BYTES));
    } catch (CompressorException e) {
      throw e.getCause() instanceof IOException cause ? cause : e;
    }
  }

  private static @Nullable String archiveOf(byte[] head) {
    try {
      String format = ArchiveStreamFactory.detect(new ByteArrayInputStream(head));
      return ARCHIVES.contains(format) ? format : null;
    } catch (ArchiveException unknown) {
      return null;
    }
  }

  private static @Nullable String compressorOf(byte[] head) {
    try {
      String format = CompressorStreamFactory.detect(new ByteArrayInputStream(head));
      return COMPRESSORS.contains(format) ? format : null;
    } catch (CompressorException unknown) {
      return null;
    }
  }
}
