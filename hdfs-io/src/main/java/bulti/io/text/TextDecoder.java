package bulti.io.text;

import bulti.io.read.BadInputException;
import bulti.io.read.InputSettings;
import bulti.io.unpack.FileContent.Member;
import bulti.io.unpack.FileHead;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Decodes the records of one file, and explains bytes that are not text. */
final class TextDecoder {
  private static final char REPLACEMENT = '\uFFFD';

  private final String file;
  private final FileHead head;
  private final boolean wasPacked;
  private final TextRules rules;
  private final Charset charset;

  TextDecoder(Member member, TextRules rules) {
    this(member.name(), member.head(), member.wasPacked(), rules);
  }

  TextDecoder(String file, FileHead head, boolean wasPacked, TextRules rules) {
    this.file = file;
    this.head = head;
    this.wasPacked = wasPacked;
    this.rules = rules;
    this.charset = rules.cutCharset();
  }

  /** The whole content in {@link TextRules#cutCharset}. */
  InputStream inCutCharset(InputStream content) {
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
        throw malformed(offset + in.position() - at);
      }
    }
    return text;
  }

  /**
   * Refuses content whose byte-order mark belies a charset that would decode it without error.
   *
   * @return the length of the mark that is to be dropped, if any
   */
  int checkMark(byte[] start, int length) throws BadInputException {
    String marked = charsetOfMark(start, length);
    if (charset.name().equals(marked)) {
      return 3; // Of the charsets that have a mark, records are only ever cut in UTF-8.
    }
    if (marked != null && !rules.replaces()) {
      throw marked(marked);
    }
    return 0;
  }

  BadInputException malformed(long offset) {
    String marked = charsetOfMark(head.bytes(), head.bytes().length);
    if (marked != null && !rules.charset().name().startsWith(marked)) {
      return marked(marked);
    }
    return new BadInputException(
        file
            + " is not "
            + rules.charset().name()
            + " at byte "
            + offset
            + (wasPacked ? " of its decompressed content" : "")
            + ". Set "
            + rules.charsetKey()
            + " to its charset, such as windows-1252 or UTF-16, or set "
            + InputSettings.TEXT_MALFORMED.key()
            + "=replace to read such bytes as U+FFFD.");
  }

  BadInputException marked(String marked) {
    return new BadInputException(
        file
            + " is not "
            + rules.charset().name()
            + " at byte 0, where it has the byte-order mark of "
            + marked
            + ". Set "
            + rules.charsetKey()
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
}
