package bulti.python;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Converts between Hadoop's Writables and the objects of the pickle library. */
final class Writables {
  private Writables() {}

  /** Any other object is left as it is, and reaches Python as a dict of its bean's properties. */
  static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Text text) {
      return text.toString();
    } else if (value instanceof LongWritable number) {
      return number.get();
    } else if (value instanceof IntWritable number) {
      return number.get();
    } else if (value instanceof DoubleWritable number) {
      return number.get();
    } else if (value instanceof FloatWritable number) {
      return number.get();
    } else if (value instanceof VIntWritable number) {
      return number.get();
    } else if (value instanceof VLongWritable number) {
      return number.get();
    } else if (value instanceof ShortWritable number) {
      return number.get();
    } else if (value instanceof ByteWritable number) {
      return (int) number.get();
    } else if (value instanceof BooleanWritable flag) {
      return flag.get();
    } else if (value instanceof BytesWritable bytes) {
      return bytes.copyBytes();
    } else if (value instanceof NullWritable) {
      return null;
    } else if (value instanceof ArrayWritable array) {
      return Arrays.stream(array.get()).map(Writables::plain).toArray();
    } else if (value instanceof Map<?, ?> entries && value instanceof Writable) {
      Map<@Nullable Object, @Nullable Object> copy = new HashMap<>();
      entries.forEach((key, each) -> copy.put(plain(key), plain(each)));
      return copy;
    }
    return value;
  }

  /** A number becomes the {@code wanted} class if that holds it. */
  static Writable of(@Nullable Object value, Class<?> wanted) {
    if (value == null) {
      return NullWritable.get();
    } else if (value instanceof String text) {
      return new Text(text);
    } else if (value instanceof Integer number && wanted == DoubleWritable.class) {
      return new DoubleWritable(number);
    } else if (value instanceof Integer number && wanted != LongWritable.class) {
      return new IntWritable(number);
    } else if (value instanceof Integer || value instanceof Long) {
      return new LongWritable(((Number) value).longValue());
    } else if (value instanceof Double number) {
      return wanted == FloatWritable.class
          ? new FloatWritable(number.floatValue())
          : new DoubleWritable(number);
    } else if (value instanceof Boolean flag) {
      return new BooleanWritable(flag);
    } else if (value instanceof byte[] bytes) {
      return new BytesWritable(bytes);
    } else if (value instanceof Map<?, ?> entries) {
      MapWritable map = new MapWritable();
      entries.forEach((key, each) -> map.put(of(key, Writable.class), of(each, Writable.class)));
      return map;
    } else if (value.getClass().isArray()) {
      return new ArrayWritable(
          Writable.class,
          IntStream.range(0, Array.getLength(value))
              .mapToObj(index -> of(Array.get(value, index), Writable.class))
              .toArray(Writable[]::new));
    }
    throw new IllegalArgumentException(
        "No Writable stands for "
            + value
            + ". Map it to None, a bool, a number of up to 64 bits, a string, bytes, a tuple or a"
            + " dict; or use saveAsPickleFile.");
  }
}
