package bulti.io.unpack;

import bulti.io.store.Store;
import bulti.io.store.StoredInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.jspecify.annotations.Nullable;

/** The first bytes of some content, which tell whether it is packed. */
public final class FileHead {
  /** A tar's header, which is the longest that has to be seen. */
  static final int BYTES = 512;

  private static final byte[] ZEROS = new byte[BYTES];

  private final byte[] bytes;

  FileHead(InputStream in) throws IOException {
    this.bytes = in.readNBytes(BYTES);
  }

  /** The head of a file's stored bytes. */
  public static FileHead of(Store.Places file) throws IOException {
    try (InputStream in = StoredInput.open(file, 0)) {
      return new FileHead(in);
    }
  }

  public byte[] bytes() {
    return bytes;
  }

  public boolean isPacked(String name) {
    return format(name) != null;
  }

  /** The name by which {@link PackedFormats} knows the format; null if it is none of those. */
  @Nullable String format(String name) {
    if (Arrays.equals(bytes, ZEROS) && name.matches("(?i).*\\.(tar(\\.\\w+)?|t[gbx]z2?)")) {
      return ArchiveStreamFactory.TAR; // One without files has no signature, only its end mark.
    }
    return isText() ? null : PackedFormats.detect(bytes);
  }

  /**
   * Whether this has no control character, or is UTF-8 with no zero byte. No packed format is
   * either, whereas some signatures are letters with which a line may well begin.
   */
  boolean isText() {
    boolean hasControls = false;
    for (byte each : bytes) {
      hasControls |= each >= 0 && each < ' ' && each != '\t' && each != '\n' && each != '\r';
    }
    if (!hasControls) {
      return true;
    }
    String text = new String(bytes, StandardCharsets.UTF_8);
    int bad = text.indexOf('\uFFFD');
    boolean isCutInLastCharacter = bytes.length == BYTES && bad == text.length() - 1;
    return text.indexOf(0) < 0 && (bad < 0 || isCutInLastCharacter);
  }
}
