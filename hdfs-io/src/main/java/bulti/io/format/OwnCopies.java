package bulti.io.format;

import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Gives each record of a reader that reuses its keys, or its values, an object of its own. */
final class OwnCopies {
  private @Nullable Object previous;
  private boolean reuses;

  /** Unless the reader is known to reuse its objects, its records show whether it does. */
  OwnCopies(boolean reuses) {
    this.reuses = reuses;
  }

  @Nullable Object of(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Class<?> type = value.getClass();
    if (type == Text.class) {
      return new Text((Text) value);
    } else if (type == LongWritable.class) {
      return new LongWritable(((LongWritable) value).get());
    } else if (type == IntWritable.class) {
      return new IntWritable(((IntWritable) value).get());
    } else if (type == BytesWritable.class) {
      return new BytesWritable(((BytesWritable) value).copyBytes());
    }
    // A reader shows by its second record whether it reuses objects. Writables are made for reuse.
    reuses |= isPrevious(value);
    boolean reused = reuses || previous == null || value instanceof Writable;
    previous = value;
    return reused ? DeepCopy.of(value) : value;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isPrevious(Object value) {
    return value == previous;
  }
}
