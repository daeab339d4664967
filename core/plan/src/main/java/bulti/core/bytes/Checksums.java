package bulti.core.bytes;

import java.util.zip.CRC32C;

/** The checksum that guards bytes on disks and between processes. */
public final class Checksums {
  private Checksums() {}

  public static int crc32c(byte[] bytes, int from, int count) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, from, count);
    return (int) checksum.getValue();
  }
}
