package bulti.io.text;

import bulti.core.settings.Settings;
import bulti.io.read.BadInputException;
import bulti.io.read.InputSettings;
import bulti.io.store.Store;
import bulti.io.unpack.FileContent;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** How the bytes of text files become strings. */
public final class TextRules implements Serializable {
  private static final long serialVersionUID = 1;

  /** Leaves room in an array for a buffer's worth after the longest record. */
  private static final int LARGEST_LIMIT = Integer.MAX_VALUE - (4 << 20);

  private final String charsetName;
  private final String charsetKey;
  private final boolean replaces;
  private final int limit;
  private final int maxUnpackRatio;
  private final @Nullable String delimiter;
  private final boolean splitsOnBytes;

  /** Rules under which records end with {@code delimiter}; with LF, CR or CRLF if that is empty. */
  public TextRules(Settings settings, String delimiter) {
    this(settings, delimiter, InputSettings.TEXT_ENCODING.key());
  }

  /** Rules whose messages tell the user to set {@code charsetKey} for another charset. */
  public TextRules(Settings settings, String delimiter, String charsetKey) {
    this.charsetKey = charsetKey;
    Charset charset = settings.get(InputSettings.TEXT_ENCODING);
    this.charsetName = charset.name();
    this.replaces = settings.get(InputSettings.TEXT_MALFORMED).equals(CodingErrorAction.REPLACE);
    this.limit = (int) Math.min(settings.get(InputSettings.TEXT_MAX_RECORD_SIZE), LARGEST_LIMIT);
    this.maxUnpackRatio = settings.get(InputSettings.TEXT_MAX_UNPACK_RATIO);
    this.delimiter = delimiter.isEmpty() ? null : delimiter;
    this.splitsOnBytes = charset.equals(StandardCharsets.UTF_8) || isByteSafe(charset, delimiter);
  }

  /** Whether ASCII stands for itself, and a record's end can be told from bytes alone. */
  boolean splitsOnBytes() {
    return splitsOnBytes;
  }

  Charset charset() {
    return Charset.forName(charsetName);
  }

  /** The charset in which records are cut: the file's, or UTF-8 if it is transcoded first. */
  Charset cutCharset() {
    return splitsOnBytes ? charset() : StandardCharsets.UTF_8;
  }

  byte @Nullable [] delimiter() {
    return delimiter == null ? null : delimiter.getBytes(cutCharset());
  }

  String charsetKey() {
    return charsetKey;
  }

  boolean replaces() {
    return replaces;
  }

  /** The most bytes in a record. */
  int limit() {
    return limit;
  }

  FileContent contentOf(Store store, String file) {
    return new FileContent(store, file, maxUnpackRatio);
  }

  BadInputException tooLong(String file, String where) {
    return new BadInputException(
        file
            + " has a record "
            + where
            + " that is longer than "
            + limit
            + " bytes, or than the heap holds. If the file really is text, raise "
            + InputSettings.TEXT_MAX_RECORD_SIZE.key()
            + " and the memory.");
  }

  private static boolean isByteSafe(Charset charset, String delimiter) {
    byte[] ascii = new byte[128];
    for (int i = 0; i < ascii.length; i++) {
      ascii[i] = (byte) i;
    }
    // In Shift_JIS and its like a character's second byte may be any letter, but never CR or LF.
    return new String(ascii, charset).equals(new String(ascii, StandardCharsets.US_ASCII))
        && charset.canEncode()
        && (delimiter.isEmpty()
            || (charset.newEncoder().maxBytesPerChar() == 1
                && charset.newEncoder().canEncode(delimiter)));
  }
}
