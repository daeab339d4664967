package bulti.io.text;

import bulti.core.bytes.Raw;
import bulti.core.function.Rethrow;
import bulti.core.task.TaskScope;
import bulti.io.read.BadInputException;
import bulti.io.read.FileRange;
import bulti.io.read.SplitReader;
import bulti.io.store.Store;
import bulti.io.text.RangeContent.Excerpt;
import bulti.io.text.RangeContent.Part;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one range of a file. As in Hadoop, a line belongs to the range in which the
 * terminator before it lies: LF, CR, the LF of a CRLF, or the first byte of a custom delimiter.
 */
final class LineReader extends SplitReader<String> implements LineBlocks {
  static final int BUFFER_BYTES = 256 << 10;

  /** Past the range's end only one line is wanted, and it may be on another host. */
  private static final int OVERRUN_BYTES = 4 << 10;

  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final RangeContent content;
  private final FileRange range;
  private final TextRules rules;
  private final byte @Nullable [] delimiter;
  private final int bufferBytes;

  private @Nullable TextDecoder decoder;
  private InputStream in = InputStream.nullInputStream();

  /** The file's name, or that of the file in it that is being read. */
  private String member;

  private boolean isPlain;
  private boolean ended;

  // A line feed follows the bytes in the buffer, so that scans need no other test for the end.
  private byte[] buffer = new byte[0];
  private int position;
  private int limit;

  /** The offset of the buffer's first byte in the content. */
  private long base;

  /** The last offset at which a line of this range may begin. */
  private long lastStart;

  /** The bytes of the terminator that {@link #findEnd} found: none at the end of the content. */
  private int terminatorBytes;

  // For messages: where the first and the last two lines begin, and the lines of earlier members.
  private long firstStart;
  private long lineStart;
  private long previousStart;
  private long linesBefore;

  LineReader(
      Store store,
      @Nullable Excerpt excerpt,
      FileRange range,
      TextRules rules,
      int bufferBytes,
      TaskScope scope) {
    super(range.path(), scope);
    this.content = new RangeContent(store, excerpt, range, rules);
    this.range = range;
    this.member = range.path();
    this.rules = rules;
    this.delimiter = rules.delimiter();
    this.bufferBytes = bufferBytes;
  }

  @Override
  public String member() {
    return member;
  }

  @Override
  public void forEachRemaining(Consumer<? super String> action) {
    while (hasNext()) {
      action.accept(next());
      if (delimiter == null) {
        drainBuffer(action);
      }
    }
  }

  /** Hands over the lines that end within the buffer, scanning eight bytes at a time. */
  @SuppressWarnings("deprecation") // The one constructor that is a plain copy.
  private void drainBuffer(Consumer<? super String> action) {
    byte[] bytes = buffer;
    // A CR in the last byte may be half of a CRLF, and the range's last line is left to fetch.
    long stop = Math.min(limit - 1, lastStart - base);
    int longest = rules.limit();
    int start = position;
    int last = start;
    int count = 0;
    try {
      while (true) {
        int end = start;
        long seen = 0;
        long word = Raw.getLong(bytes, end);
        long found;
        while ((found = lineEnds(word)) == 0) {
          seen |= word;
          end += Long.BYTES;
          word = Raw.getLong(bytes, end);
        }
        seen |= word & (found ^ (found - 1));
        end += Long.numberOfTrailingZeros(found) >>> 3;
        if (end >= stop || end - start > longest) {
          return;
        }
        String line =
            (seen & HIGH_BITS) == 0 ? new String(bytes, 0, start, end - start) : decode(start, end);
        last = start;
        count++;
        start = bytes[end] == '\r' && bytes[end + 1] == '\n' ? end + 2 : end + 1;
        position = start;
        metrics.inputRecords++;
        action.accept(line);
      }
    } finally {
      given += count;
      lineStart = count > 0 ? base + last : lineStart;
    }
  }

  @Override
  public byte @Nullable [] nextBlock(byte[] prefix, int most) {
    long stop =
        Math.min(
            Math.min(limit, lastStart - base), position + (long) Math.min(most, rules.limit()));
    int end =
        delimiter != null || isAhead() || !isOpen() || stop <= position
            ? -1
            : LineFeeds.endOfPlainLines(buffer, position, (int) stop);
    if (end < 0) {
      return null;
    }
    byte[] block = Arrays.copyOf(prefix, prefix.length + end - position);
    System.arraycopy(buffer, position, block, prefix.length, end - position);
    int count = 1 + LineFeeds.count(buffer, position, end);
    given += count;
    metrics.inputRecords += count;
    lineStart = base + Math.max(position, LineFeeds.last(buffer, position, end) + 1);
    position = end + 1;
    return block;
  }

  @Override
  protected @Nullable String reached(long line) {
    if (range.start() == 0) {
      return line > linesBefore ? member + " as far as line " + (line - linesBefore) : null;
    }
    return line == given
        ? name + " as far as the line at byte " + (isAhead() ? previousStart : lineStart)
        : name + " as far as line " + line + " from byte " + firstStart;
  }

  /** A word whose lowest set bit is in the first byte that is LF or CR, or zero if none is. */
  private static long lineEnds(long word) {
    long feeds = word ^ ('\n' * ONES);
    long returns = word ^ ('\r' * ONES);
    return (((feeds - ONES) & ~feeds) | ((returns - ONES) & ~returns)) & HIGH_BITS;
  }

  private String decode(int start, int end) {
    try {
      return Objects.requireNonNull(decoder).decode(buffer, start, end - start, base + start);
    } catch (BadInputException e) {
      throw Rethrow.unchecked(e);
    }
  }

  @Override
  protected void open() throws IOException {
    if (!begin(content.first())) {
      ended = true;
      lastStart = -1;
    }
  }

  /** Goes to the part's first line that is this range's. False if there is no part. */
  private boolean begin(@Nullable Part part) throws IOException {
    if (part == null) {
      return false;
    }
    member = part.name();
    linesBefore = given;
    decoder = part.decoder();
    in = part.bytes();
    prepare(part.isPlain());
    base = part.offset();
    if (range.start() == 0) {
      skipByteOrderMark(decoder);
    } else {
      do {
        position = findEnd(false) + terminatorBytes;
      } while (terminatorBytes > 0 && base + position <= range.start() + anchor());
    }
    return true;
  }

  /** Empties the buffer for content that is a range of the stored bytes, or is not. */
  private void prepare(boolean plain) {
    isPlain = plain;
    if (buffer.length == 0) {
      long wanted = plain ? range.length() + OVERRUN_BYTES : bufferBytes;
      buffer = new byte[(int) Math.min(wanted, bufferBytes) + Long.BYTES];
    }
    buffer[0] = '\n';
    position = 0;
    limit = 0;
    ended = false;
    // Lines that were appended after the file was listed are left out.
    lastStart = plain ? Math.min(range.end() + anchor(), range.fileLength() - 1) : Long.MAX_VALUE;
  }

  /** How far past a range's edge a delimiter that begins within it may reach. */
  private int anchor() {
    return delimiter == null ? 0 : delimiter.length - 1;
  }

  @Override
  protected @Nullable String fetch() throws IOException {
    if (base + position > lastStart) {
      return null;
    }
    int end = findEnd(true);
    while (end == position && terminatorBytes == 0) {
      if (!begin(content.next())) {
        return null;
      }
      end = findEnd(true);
    }
    if (terminatorBytes == 0 && range.wasOpen()) {
      throw new IOException(
          "It was still open and being written when it was listed, and ends within a line");
    }
    int start = position;
    previousStart = lineStart;
    lineStart = base + start;
    firstStart = given == 0 ? lineStart : firstStart;
    position = end + terminatorBytes;
    return decode(start, end);
  }

  @Override
  protected void release() throws IOException {
    long reached = Math.max(0, base + position - range.start());
    metrics.inputBytes += isPlain || !ended ? Math.min(reached, range.length()) : range.length();
    content.close();
  }

  private void skipByteOrderMark(TextDecoder marks) throws IOException {
    while (limit < Integer.BYTES && !ended) {
      fill();
    }
    position = marks.checkMark(buffer, limit);
    lastStart = Math.max(lastStart, position);
  }

  /**
   * Finds the end of the line that begins at {@link #position}, reading more as needed.
   *
   * @param keep false if the line belongs to an earlier range, and need not fit in memory
   */
  private int findEnd(boolean keep) throws IOException {
    int scanned = 0;
    while (true) {
      int end = delimiter == null ? scan(position + scanned) : scan(position + scanned, delimiter);
      if (keep && end - position > rules.limit()) {
        throw rules.tooLong(member, "at byte " + (base + position));
      }
      if (terminatorBytes > 0 || ended) {
        return end;
      }
      if (!keep) {
        position = end;
        if (base + position > lastStart) {
          return end;
        }
      }
      scanned = end - position;
      fill();
    }
  }

  /** Where the next line terminator is, or failing that, where to go on once more is read. */
  private int scan(int from) {
    int end = from;
    long found;
    while ((found = lineEnds(Raw.getLong(buffer, end))) == 0) {
      end += Long.BYTES;
    }
    end += Long.numberOfTrailingZeros(found) >>> 3;
    if (end == limit) {
      terminatorBytes = 0;
    } else if (buffer[end] == '\n') {
      terminatorBytes = 1;
    } else if (end + 1 == limit) {
      terminatorBytes = ended ? 1 : 0;
    } else {
      terminatorBytes = buffer[end + 1] == '\n' ? 2 : 1;
    }
    return end;
  }

  private int scan(int from, byte[] wanted) {
    int end = from;
    for (; end <= limit - wanted.length; end++) {
      if (RangeContent.isAt(wanted, buffer, end)) {
        terminatorBytes = wanted.length;
        return end;
      }
    }
    terminatorBytes = 0;
    return ended ? limit : end;
  }

  /** Moves the unread bytes to the front of the buffer, and reads more behind them. */
  private void fill() throws IOException {
    if (scope.isCancelled()) {
      throw new CancellationException();
    }
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      base += position;
      limit -= position;
      position = 0;
    }
    if (limit == buffer.length - Long.BYTES) {
      grow();
    }
    // With the rest of the last line, since each read of an excerpt is a request to a DataNode.
    long wanted =
        Math.max(
            Math.max(0, Math.min(lastStart - base - limit, bufferBytes)) + OVERRUN_BYTES, limit);
    int room = Math.min(buffer.length - Long.BYTES - limit, bufferBytes);
    int count = in.read(buffer, limit, (int) Math.min(room, wanted));
    ended = count < 0;
    limit += Math.max(0, count);
    buffer[limit] = '\n';
    if (ended && isPlain && base + limit < range.end()) {
      content.checkUnchanged();
      throw new EOFException();
    }
  }

  private void grow() throws BadInputException {
    long most = (long) rules.limit() + BUFFER_BYTES + (delimiter == null ? 0 : delimiter.length);
    try {
      buffer = Arrays.copyOf(buffer, (int) Math.min(2L * buffer.length, most));
    } catch (OutOfMemoryError e) {
      throw rules.tooLong(member, "at byte " + base);
    }
  }
}
