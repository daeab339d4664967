package bulti.core.message;

import bulti.core.bytes.Checksums;
import java.io.Serializable;
import java.util.List;

/**
 * Bytes that the driver shares with every executor, in chunks of {@link PeerPort#PIECE_BYTES}.
 *
 * @param checksums the CRC-32C of each chunk
 */
public record Blob(long number, long bytes, List<Integer> checksums) implements Serializable {
  public int chunks() {
    return checksums.size();
  }

  /** Where a chunk begins. */
  public long offsetOf(int chunk) {
    return (long) chunk * PeerPort.PIECE_BYTES;
  }

  public int lengthOf(int chunk) {
    return (int) Math.min(PeerPort.PIECE_BYTES, bytes - offsetOf(chunk));
  }

  /** Whether these bytes are that chunk. */
  public boolean matches(int chunk, byte[] content) {
    return content.length == lengthOf(chunk)
        && Checksums.crc32c(content, 0, content.length) == checksums.get(chunk);
  }
}
