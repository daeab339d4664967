package bulti.io.text;

import bulti.io.read.BadInputException;
import bulti.io.read.InputSettings;
import bulti.io.store.Store;
import bulti.io.store.Store.Packing;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Decodes the records of one file, and explains bytes that are not text. */
final class TextDecoder {
  /** Stands for the offset of a record in a split of a compressed file, which nobody knows. */
  static final long UNKNOWN_OFFSET = Long.MIN_VALUE;

  private static final char REPLACEMENT = '\uFFFD';

  private final Store store;
  private final String file;
  private final TextRules rules;
  private final Charset charset;

  TextDecoder(Store store, String file, TextRules rules) {
    this.store = store;
    this.file = file;
    this.rules = rules;
    this.charset = rules.cutCharset();
  }

  /** The whole content, decompressed and in {@link TextRules#cutCharset}. */
  InputStream openContent() throws IOException {
    InputStream content = openUnpacked();
    return rules.splitsOnBytes() ? content : new Transcoder(content, rules, this);
  }

  /** Decodes bytes, of which the first is at {@code offset} in the content. */
  String decode(byte[] bytes, int at, int length, long offset) throws BadInputException {
    String text = new String(bytes, at, length, charset);
    // The constructor is the fastest decoder, but does not tell whether it replaced anything.
    if (text.indexOf(REPLACEMENT) >= 0 && !rules.replaces()) {
      ByteBuffer in = ByteBuffer.wrap(bytes, at, length);
      CharBuffer out = CharBuffer.allocate(Math.min(length + 2, 1 << 12));
      CharsetDecoder strict = charset.newDecoder();
      CoderResult result;
      do {
        result = strict.decode(in, out.clear(), true);
      } while (result.isOverflow());
      if (result.isError()) {
        throw malformed(offset == UNKNOWN_OFFSET ? locate() : offset + in.position() - at);
      }
    }
    return text;
  }

  /** Refuses content whose byte-order mark belies a charset that would decode it without error. */
  void checkMark(byte[] head, int length) throws BadInputException {
    String marked = charsetOfMark(head, length);
    if (marked != null && !marked.equals(charset.name()) && !rules.replaces()) {
      throw marked(marked);
    }
  }

  BadInputException malformed(long offset) {
    String content = store.packing(file) == Packing.PLAIN ? "" : " of its decompressed content";
    BadInputException failure =
        new BadInputException(
            file
                + " is not "
                + rules.charset().name()
                + " at byte "
                + offset
                + content
                + ". Set "
                + InputSettings.TEXT_ENCODING.key()
                + " to its charset, such as windows-1252 or UTF-16, or set "
                + InputSettings.TEXT_MALFORMED.key()
                + "=replace to read such bytes as U+FFFD.");
    try (InputStream in = openUnpacked()) {
      byte[] head = in.readNBytes(4);
      String marked = charsetOfMark(head, head.length);
      return marked == null || rules.charset().name().startsWith(marked) ? failure : marked(marked);
    } catch (IOException e) {
      failure.addSuppressed(e);
      return failure;
    }
  }

  BadInputException marked(String marked) {
    return new BadInputException(
        file
            + " is not "
            + rules.charset().name()
            + " at byte 0, where it has the byte-order mark of "
            + marked
            + ". Set "
            + InputSettings.TEXT_ENCODING.key()
            + "="
            + marked
            + ".");
  }

  static @Nullable String charsetOfMark(byte[] head, int length) {
    int first = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      first = first << 8 | (i < length ? head[i] & 0xFF : 1);
    }
    if (first >>> 8 == 0xEFBBBF) {
      return "UTF-8";
    }
    if (first == 0xFFFE0000 || first == 0x0000FEFF) {
      return "UTF-32";
    }
    return first >>> 16 == 0xFFFE || first >>> 16 == 0xFEFF ? "UTF-16" : null;
  }

  /** Finds the first malformed byte by decoding from the start. */
  private long locate() throws BadInputException {
    try (InputStream in = new Transcoder(openUnpacked(), rules, this)) {
      return in.transferTo(OutputStream.nullOutputStream());
    } catch (BadInputException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private InputStream openUnpacked() throws IOException {
    return store.packing(file) == Packing.PLAIN
        ? store.open(file, 0)
        : store.hadoop().openUnpacked(file);
  }
}
