package bulti.io.format;

import bulti.core.task.TaskMetrics;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.util.Iterator;
import java.util.Objects;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Encodes pairs for a SequenceFile, whose classes are those of the partition's first pair. */
public final class WritableEncoding implements PairEncoding {
  private static final long serialVersionUID = 1;

  @Override
  public Iterator<?> encode(
      Iterator<@Nullable Object> records, JobConf attempt, TaskMetrics metrics) {
    PeekingIterator<Tuple2<Writable, Writable>> pairs =
        Iterators.peekingIterator(Iterators.transform(records, WritableEncoding::pair));
    Tuple2<Writable, Writable> first = pairs.hasNext() ? pairs.peek() : null;
    attempt.setOutputKeyClass(first == null ? NullWritable.class : first._1().getClass());
    attempt.setOutputValueClass(first == null ? NullWritable.class : first._2().getClass());
    return pairs;
  }

  private static Tuple2<Writable, Writable> pair(@Nullable Object record) {
    Tuple2<?, ?> pair = (Tuple2<?, ?>) Objects.requireNonNull(record);
    return new Tuple2<>(writable(pair._1()), writable(pair._2()));
  }

  private static Writable writable(@Nullable Object value) {
    if (value instanceof Writable ready) {
      return ready;
    } else if (value instanceof String text) {
      return new Text(text);
    } else if (value instanceof Integer number) {
      return new IntWritable(number);
    } else if (value instanceof Long number) {
      return new LongWritable(number);
    } else if (value instanceof Double number) {
      return new DoubleWritable(number);
    } else if (value instanceof Float number) {
      return new FloatWritable(number);
    } else if (value instanceof Boolean flag) {
      return new BooleanWritable(flag);
    } else if (value instanceof byte[] bytes) {
      return new BytesWritable(bytes);
    } else if (value == null) {
      return NullWritable.get();
    }
    throw new IllegalArgumentException(
        "A SequenceFile cannot hold a "
            + value.getClass().getName()
            + ". Map it to a Writable, a string, a number or bytes, or use saveAsObjectFile.");
  }
}
