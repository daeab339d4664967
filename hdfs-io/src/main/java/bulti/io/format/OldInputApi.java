package bulti.io.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The input formats of {@code org.apache.hadoop.mapred}. */
record OldInputApi(Class<?> format, int minPartitions) implements InputApi {
  @Override
  public Class<?> readerOwner() {
    return ownerOf("getRecordReader", InputSplit.class, JobConf.class, Reporter.class);
  }

  @Override
  public List<Piece> splits(JobConf job) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    for (InputSplit split : newFormat(job).getSplits(job, minPartitions)) {
      pieces.add(new Piece(split, split.getLength(), split.getLocations()));
    }
    return pieces;
  }

  @Override
  public Reader open(Object split, JobConf attempt) throws IOException {
    return new Pairs<>(
        newFormat(attempt).getRecordReader((InputSplit) split, attempt, Reporter.NULL));
  }

  private InputFormat<?, ?> newFormat(JobConf job) {
    return (InputFormat<?, ?>) ReflectionUtils.newInstance(format, job);
  }

  private static final class Pairs<K, V> implements Reader {
    private final RecordReader<K, V> reader;
    private final @Nullable OwnCopies keys;
    private final @Nullable OwnCopies values;

    // Most readers create a new object whenever asked, and then nothing needs copying.
    @SuppressWarnings("ReferenceEquality")
    Pairs(RecordReader<K, V> reader) {
      this.reader = reader;
      K key = reader.createKey();
      V value = reader.createValue();
      this.keys = reader.createKey() == key ? new OwnCopies(true) : null;
      this.values = reader.createValue() == value ? new OwnCopies(true) : null;
    }

    @Override
    public @Nullable Tuple2<@Nullable Object, @Nullable Object> next() throws IOException {
      K key = reader.createKey();
      V value = reader.createValue();
      if (!reader.next(key, value)) {
        return null;
      }
      return new Tuple2<>(
          keys == null ? key : keys.of(key), values == null ? value : values.of(value));
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
