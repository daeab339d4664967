package bulti.io.text;

import bulti.core.function.Rethrow;
import bulti.core.task.TaskScope;
import bulti.io.compress.Endings;
import bulti.io.read.BadInputException;
import bulti.io.read.FileRange;
import bulti.io.read.SplitReader;
import bulti.io.store.HadoopStore;
import bulti.io.store.MarkingFileSystem;
import bulti.io.unpack.FileContent;
import bulti.io.unpack.FileContent.Member;
import bulti.io.unpack.MemberLines;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;
import org.jspecify.annotations.Nullable;

/** Lines as Hadoop's reader cuts them, for bzip2 and for users who have it skip long lines. */
final class HadoopLines extends SplitReader<String> {
  private final HadoopStore store;
  private final FileRange range;
  private final TextRules rules;
  private final FileContent content;
  private final LongWritable offset = new LongWritable();
  private final Text line = new LimitedText();
  private @Nullable Member member;
  private @Nullable TextDecoder decoder;

  // At most one of these is set. Neither is for a later range of a file that cannot be split.
  private @Nullable LineRecordReader reader;
  private @Nullable MemberLines unpacked;

  HadoopLines(HadoopStore store, FileRange range, TextRules rules, TaskScope scope) {
    super(range.path(), scope);
    this.store = store;
    this.range = range;
    this.rules = rules;
    this.content = rules.contentOf(store, range.path());
  }

  @Override
  public String member() {
    return member == null ? name : member.name();
  }

  @Override
  protected @Nullable String reached(long number) {
    return reader != null && range.start() == 0 ? name + " as far as line " + number : null;
  }

  @Override
  protected void open() throws IOException {
    range.checkUnchanged(store);
    Member first = content.next();
    if (first == null) {
      return; // An empty archive.
    }
    enter(first);
    if (content.isAsNamed()) {
      content.close();
      Path path = new Path(name);
      Configuration job = new Configuration(store.configuration());
      MarkingFileSystem.install(job, path);
      if (range.endsFile() && store.codec(name) instanceof BZip2Codec) {
        Endings.checkBzip2(path, range.end(), job);
      }
      FileSplit split = new FileSplit(path, range.start(), range.length(), new String[0]);
      reader = new LineRecordReader(job, split, rules.delimiter());
    } else if (range.start() == 0) {
      unpacked = new MemberLines(content, first, rules.delimiter(), store.configuration());
    }
  }

  @Override
  protected @Nullable String fetch() throws IOException {
    if (reader != null && reader.next(offset, line)) {
      return decodeSplitLine();
    }
    if (unpacked != null && unpacked.next(line)) {
      enter(unpacked.member());
      return decode(unpacked.offset());
    }
    metrics.inputBytes += range.length();
    return null;
  }

  @Override
  protected void release() throws IOException {
    try (content) {
      if (reader != null) {
        reader.close();
      }
    }
  }

  private void enter(Member next) {
    if (!next.equals(member)) {
      member = next;
      decoder = new TextDecoder(next, rules);
    }
  }

  private String decodeSplitLine() throws IOException {
    try {
      return decode(offset.get());
    } catch (BadInputException e) {
      if (Objects.requireNonNull(member).wasPacked() || offset.get() == 0) {
        // Nobody knows this line's offset, so decode from the start until it fails there.
        try (FileContent again = rules.contentOf(store, name)) {
          Member whole = Objects.requireNonNull(again.next());
          new Transcoder(whole.bytes(), rules, new TextDecoder(whole, rules))
              .transferTo(OutputStream.nullOutputStream());
        }
      }
      throw e;
    }
  }

  private String decode(long at) throws BadInputException {
    return Objects.requireNonNull(decoder).decode(line.getBytes(), 0, line.getLength(), at);
  }

  private final class LimitedText extends Text {
    @Override
    public void append(byte[] bytes, int at, int length) {
      if (length > rules.limit() - getLength()) {
        throw Rethrow.unchecked(rules.tooLong(name, "after stored byte " + offset.get()));
      }
      super.append(bytes, at, length);
    }
  }
}
