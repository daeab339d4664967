package bulti.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Packs content, which is a string or bytes. */
final class Packer {
  private Packer() {}

  /** Packs in each of the formats in turn. An archive gets one file, called rows. */
  static byte[] pack(Object content, String... formats) throws IOException {
    byte[] packed = bytes(content);
    for (String format : formats) {
      packed =
          format.equals("zip") || format.equals("tar")
              ? archive(format, "rows", packed)
              : compress(format, packed);
    }
    return packed;
  }

  /** A zip or tar of these names and contents. A name that ends with a slash is a folder's. */
  static byte[] archive(String format, Object... pairs) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        format.equals("zip")
            ? new ZipOutputStream(packed)
            : new TarArchiveOutputStream(packed, "UTF-8")) {
      for (int i = 0; i < pairs.length; i += 2) {
        byte[] content = bytes(pairs[i + 1]);
        if (out instanceof TarArchiveOutputStream tar) {
          TarArchiveEntry entry = new TarArchiveEntry((String) pairs[i]);
          entry.setSize(content.length);
          tar.putArchiveEntry(entry);
          tar.write(content);
          tar.closeArchiveEntry();
        } else {
          ((ZipOutputStream) out).putNextEntry(new ZipEntry((String) pairs[i]));
          out.write(content);
        }
      }
    }
    return packed.toByteArray();
  }

  private static byte[] compress(String format, byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(format, packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  private static byte[] bytes(Object content) {
    return content instanceof String text ? text.getBytes(UTF_8) : (byte[]) content;
  }
}
