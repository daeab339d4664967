package bulti.io.text;

import bulti.core.bytes.BulkInputStream;
import bulti.io.read.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Turns text in a charset whose bytes cannot be cut into lines, such as UTF-16, into UTF-8. */
final class Transcoder extends BulkInputStream {
  private static final int BATCH = 32 << 10;

  private final InputStream in;
  private final TextDecoder failures;
  private final CharsetDecoder decoder;
  private final ByteBuffer raw = ByteBuffer.allocate(BATCH).flip();
  private final CharBuffer characters = CharBuffer.allocate(BATCH);
  private ByteBuffer ready = ByteBuffer.allocate(0);
  private long offset;
  private boolean ended;
  private boolean drained;

  Transcoder(InputStream in, TextRules rules, TextDecoder failures) {
    CodingErrorAction action =
        rules.replaces() ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
    this.in = in;
    this.failures = failures;
    this.decoder =
        rules.charset().newDecoder().onMalformedInput(action).onUnmappableCharacter(action);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    while (!ready.hasRemaining()) {
      if (drained) {
        return -1;
      }
      nextBatch();
    }
    int count = Math.min(length, ready.remaining());
    ready.get(into, at, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void nextBatch() throws IOException {
    raw.compact();
    int wanted = raw.remaining();
    int count = ended ? 0 : in.readNBytes(raw.array(), raw.position(), wanted);
    ended = count < wanted;
    raw.position(raw.position() + count).flip();
    CoderResult result = decoder.decode(raw, characters.clear(), ended);
    if (offset == 0) {
      checkMark();
    }
    offset += raw.position();
    if (result.isError()) {
      throw failures.malformed(offset);
    }
    drained = ended && result.isUnderflow();
    if (drained) {
      decoder.flush(characters);
    }
    ready = ByteBuffer.wrap(characters.flip().toString().getBytes(StandardCharsets.UTF_8));
  }

  private void checkMark() throws BadInputException {
    String marked = TextDecoder.charsetOfMark(raw.array(), raw.limit());
    boolean swapped = characters.position() > 0 && characters.get(0) == '\uFFFE';
    if (marked != null
        && decoder.malformedInputAction().equals(CodingErrorAction.REPORT)
        && (swapped || !decoder.charset().name().contains(marked))) {
      throw failures.marked(marked);
    }
  }
}
