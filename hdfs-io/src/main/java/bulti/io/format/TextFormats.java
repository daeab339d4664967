package bulti.io.format;

import bulti.io.read.BadInputException;
import bulti.io.store.HadoopStore;
import bulti.io.unpack.FileContent;
import bulti.io.unpack.FileContent.Member;
import bulti.io.unpack.MemberLines;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueLineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Stands in for the readers of Hadoop's text formats where a file is packed otherwise than its name
 * says. They would cut the packed bytes into lines.
 */
final class TextFormats {
  private static final Set<Class<?>> OF_LINES =
      Set.of(
          TextInputFormat.class,
          NLineInputFormat.class,
          org.apache.hadoop.mapred.TextInputFormat.class,
          org.apache.hadoop.mapred.lib.NLineInputFormat.class);
  private static final Set<Class<?>> OF_PAIRS =
      Set.of(KeyValueTextInputFormat.class, org.apache.hadoop.mapred.KeyValueTextInputFormat.class);
  private static final Set<Class<?>> COMBINING =
      Set.of(
          CombineTextInputFormat.class, org.apache.hadoop.mapred.lib.CombineTextInputFormat.class);

  private TextFormats() {}

  /** A reader for the split of this file, or null if the format's own will do. */
  static InputApi.@Nullable Reader open(
      InputApi api, FileSplit split, HadoopStore store, JobConf job, int maxUnpackRatio)
      throws IOException {
    Class<?> format = api.readerOwner();
    if (!OF_LINES.contains(format) && !OF_PAIRS.contains(format) && !COMBINING.contains(format)) {
      return null;
    }
    String file = split.getPath().toString();
    FileContent content = new FileContent(store, file, maxUnpackRatio);
    Lines reader = null;
    try {
      Member first = content.next();
      if (content.isAsNamed()) {
        return null;
      }
      if (COMBINING.contains(format)) {
        throw new BadInputException(
            file
                + " is an archive, or compressed otherwise than its name says, which "
                + format.getSimpleName()
                + " cannot read. Use textFile or TextInputFormat.");
      }
      reader =
          new Lines(content, split.getStart() == 0 ? first : null, OF_PAIRS.contains(format), job);
      return reader;
    } finally {
      if (reader == null) {
        content.close();
      }
    }
  }

  private static final class Lines implements InputApi.Reader {
    private final FileContent content;
    private final @Nullable MemberLines lines;
    private final boolean makesPairs;
    private final byte separator;

    /** With no {@code first} member, there are no lines. */
    Lines(FileContent content, @Nullable Member first, boolean makesPairs, JobConf job) {
      // The key-value formats know no other delimiter.
      String delimiter = makesPairs ? null : job.get("textinputformat.record.delimiter");
      byte[] delimiterBytes = delimiter == null ? null : delimiter.getBytes(StandardCharsets.UTF_8);
      this.content = content;
      this.lines = first == null ? null : new MemberLines(content, first, delimiterBytes, job);
      this.makesPairs = makesPairs;
      this.separator = (byte) job.get(KeyValueLineRecordReader.KEY_VALUE_SEPARATOR, "\t").charAt(0);
    }

    @Override
    public @Nullable Tuple2<@Nullable Object, @Nullable Object> next() throws IOException {
      Text line = new Text();
      if (lines == null || !lines.next(line)) {
        return null;
      }
      if (!makesPairs) {
        return new Tuple2<>(new LongWritable(lines.offset()), line);
      }
      Text key = new Text();
      Text value = new Text();
      int at =
          KeyValueLineRecordReader.findSeparator(line.getBytes(), 0, line.getLength(), separator);
      KeyValueLineRecordReader.setKeyValue(key, value, line.getBytes(), line.getLength(), at);
      return new Tuple2<>(key, value);
    }

    @Override
    public void close() throws IOException {
      content.close();
    }
  }
}
