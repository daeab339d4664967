package bulti.io.text;

import bulti.core.function.Rethrow;
import bulti.core.task.TaskScope;
import bulti.io.compress.Endings;
import bulti.io.read.FileRange;
import bulti.io.read.Records;
import bulti.io.store.HadoopStore;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;
import org.jspecify.annotations.Nullable;

/** Lines as Hadoop's reader cuts them, for bzip2 and for users who have it skip long lines. */
final class HadoopLines extends Records<String> {
  private final HadoopStore store;
  private final FileRange range;
  private final TextRules rules;
  private final TextDecoder decoder;
  private final LongWritable offset = new LongWritable();
  private final Text line = new LimitedText();
  private boolean isPlain;
  private @Nullable LineRecordReader reader;

  HadoopLines(HadoopStore store, FileRange range, TextRules rules, TaskScope scope) {
    super(range.path(), scope);
    this.store = store;
    this.range = range;
    this.rules = rules;
    this.decoder = new TextDecoder(store, range.path(), rules);
  }

  @Override
  protected void open() throws IOException {
    if (range.endsFile() && store.codec(name) instanceof BZip2Codec) {
      Endings.checkBzip2(new Path(name), range.end(), store.configuration());
    }
    isPlain = store.codec(name) == null;
    FileSplit split = new FileSplit(new Path(name), range.start(), range.length(), new String[0]);
    reader = new LineRecordReader(store.configuration(), split, rules.delimiter());
  }

  @Override
  protected @Nullable String fetch() throws IOException {
    if (!Objects.requireNonNull(reader).next(offset, line)) {
      metrics.inputBytes += range.length();
      return null;
    }
    long at = isPlain && offset.get() > 0 ? offset.get() : TextDecoder.UNKNOWN_OFFSET;
    return decoder.decode(line.getBytes(), 0, line.getLength(), at);
  }

  @Override
  protected void release() throws IOException {
    if (reader != null) {
      reader.close();
    }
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
