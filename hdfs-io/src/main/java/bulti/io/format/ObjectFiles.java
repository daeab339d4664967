package bulti.io.format;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.closure.Closures;
import bulti.core.codec.Codecs;
import bulti.core.codec.JavaStandIns;
import bulti.core.codec.MemoryClassTable;
import bulti.core.codec.Scalars;
import bulti.core.function.Rethrow;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.SplitReader;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Spark's object files: SequenceFiles whose values are Java-serialized arrays of records. */
public final class ObjectFiles {
  private static final int RECORDS_IN_ARRAY = 10;

  private ObjectFiles() {}

  public static PairEncoding encoding() {
    return (records, attempt, metrics) ->
        Iterators.transform(
            Iterators.partition(copies(records, attempt.getClassLoader()), RECORDS_IN_ARRAY),
            batch -> {
              metrics.outputRecords += batch.size() - 1;
              return new Tuple2<>(NullWritable.get(), serialize(batch.toArray()));
            });
  }

  /** The records in the values of a SequenceFile. */
  public static Source over(FormatSource sequenceFile) {
    return new Decoded(sequenceFile);
  }

  /** A record waits for the rest of its array, and the application may reuse its object by then. */
  @SuppressWarnings("NullAway") // It takes the result of any of Guava's functions for non-null.
  private static Iterator<@Nullable Object> copies(
      Iterator<@Nullable Object> records, ClassLoader loader) {
    // The default settings, since these files use Java serialization even where Kryo is set.
    Codec codec = new Codecs(Settings.DEFAULTS, loader, new MemoryClassTable()).newCodec();
    ByteOutput bytes = new ByteOutput(256);
    ByteInput copy = new ByteInput();
    return Iterators.transform(
        records,
        record -> {
          if (Scalars.isScalar(record)) {
            return record;
          }
          bytes.clear();
          codec.write(record, bytes);
          copy.reset(bytes.array(), 0, bytes.size());
          return codec.read(copy);
        });
  }

  private static BytesWritable serialize(Object[] batch) {
    try {
      return new BytesWritable(Closures.serialize(batch, JavaStandIns::forUnserializable));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Decoded(FormatSource file) implements Source {
    @Override
    public List<? extends Split> splits() throws IOException {
      return file.splits();
    }

    @Override
    public Iterator<@Nullable Object> read(Split split, TaskScope scope) throws IOException {
      SplitReader<Tuple2<@Nullable Object, @Nullable Object>> pairs = file.read(split, scope);
      return Iterators.concat(
          Iterators.transform(pairs, pair -> decode(pair._2(), pairs.name(), scope)));
    }

    private static Iterator<@Nullable Object> decode(
        @Nullable Object value, String file, TaskScope scope) {
      try {
        Object array =
            value instanceof BytesWritable bytes
                ? Closures.deserialize(bytes.copyBytes(), scope.executor().loader())
                : null;
        if (array == null || !array.getClass().isArray()) {
          throw new IOException("Its values are not serialized arrays, as an object file's are.");
        }
        List<@Nullable Object> records = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
          records.add(Array.get(array, i));
        }
        scope.metrics().inputRecords += records.size() - 1;
        return records.iterator();
      } catch (IOException e) {
        throw Rethrow.unchecked(new IOException(file + " cannot be read. " + e.getMessage(), e));
      }
    }
  }
}
