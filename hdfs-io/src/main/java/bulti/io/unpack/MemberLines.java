package bulti.io.unpack;

import bulti.io.unpack.FileContent.Member;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/** The lines that Hadoop's text formats would give for each member of a file, were it unpacked. */
public final class MemberLines {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final FileContent content;
  private final byte @Nullable [] delimiter;
  private final int skipFrom;
  private Member member;
  private LineReader lines;
  private long offset;
  private long nextOffset;

  /** The lines of {@code first}, which {@code content} just gave, and of the members after it. */
  public MemberLines(
      FileContent content, Member first, byte @Nullable [] delimiter, Configuration job) {
    this.content = content;
    this.delimiter = delimiter;
    this.skipFrom = job.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE);
    this.member = first;
    this.lines = new LineReader(first.bytes(), delimiter);
  }

  /** Reads a line into {@code line}. False at the end. */
  public boolean next(Text line) throws IOException {
    while (true) {
      int size = lines.readLine(line, skipFrom);
      offset = nextOffset;
      nextOffset += size;
      if (size == 0) {
        Member next = content.next();
        if (next == null) {
          return false;
        }
        member = next;
        lines = new LineReader(next.bytes(), delimiter);
        nextOffset = 0;
      } else if (size < skipFrom && (offset > 0 || size > dropMark(line))) {
        return true;
      }
    }
  }

  /** The member that the last line is of. */
  public Member member() {
    return member;
  }

  /** Where in its member the last line begins. */
  public long offset() {
    return offset;
  }

  /** Returns the number of bytes that it dropped. */
  private static int dropMark(Text line) {
    int length = BYTE_ORDER_MARK.length;
    if (line.getLength() < length
        || !Arrays.equals(line.getBytes(), 0, length, BYTE_ORDER_MARK, 0, length)) {
      return 0;
    }
    line.set(line.copyBytes(), length, line.getLength() - length);
    return length;
  }
}
