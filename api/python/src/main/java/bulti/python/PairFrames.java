package bulti.python;

import bulti.core.function.Cursor;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.core.plan.PartitionFunction;
import bulti.core.task.TaskScope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import net.razorvine.pickle.Pickler;
import net.razorvine.pickle.Unpickler;
import org.apache.spark.api.python.Converter;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The pairs of Hadoop's formats, as frames that hold pickled lists of tuples. */
final class PairFrames {
  private static final int FRAME_BYTES = 64 << 10;

  private PairFrames() {}

  /**
   * How keys, or values, are converted.
   *
   * @param converter the user's own, in place of {@link Writables}
   * @param written the class that an output expects
   * @param strict whether the output takes no other class
   */
  record Side(@Nullable Converter<?, ?> converter, Class<?> written, boolean strict)
      implements Serializable {
    @Nullable Object read(@Nullable Object stored) {
      return converter == null ? Writables.plain(stored) : convert(converter, stored);
    }

    @Nullable Object write(@Nullable Object value) {
      Object made = converter == null ? Writables.of(value, written) : convert(converter, value);
      if (strict && !written.isInstance(made)) {
        throw new IllegalArgumentException(
            ("%s cannot be saved as %s, the class that this SequenceFile has for it. Give every"
                    + " record the same types, or name wider classes in saveAsHadoopFile.")
                .formatted(value, written.getName()));
      }
      return made;
    }

    // A converter for another class fails with a clear cast, and is given nulls as in Spark.
    @SuppressWarnings({"unchecked", "NullAway"})
    private static @Nullable Object convert(Converter<?, ?> converter, @Nullable Object object) {
      return ((Converter<@Nullable Object, ?>) converter).convert(object);
    }
  }

  /** Pickles each pair as it comes, since a format may reuse its objects. */
  record Reading(Side keys, Side values) implements PartitionFunction {
    @Override
    public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope) {
      Iterator<@Nullable Object> pairs = inputs.open(0);
      return new Cursor() {
        @Override
        protected Object advance() {
          try {
            return pairs.hasNext() ? frame(pairs) : END;
          } catch (IOException e) {
            throw Rethrow.unchecked(e);
          }
        }
      };
    }

    private byte[] frame(Iterator<@Nullable Object> pairs) throws IOException {
      ByteArrayOutputStream frame = new ByteArrayOutputStream();
      Pickler pickler = new Pickler(false);
      frame.writeBytes(new byte[] {(byte) 0x80, 2, '('});
      while (frame.size() < FRAME_BYTES && pairs.hasNext()) {
        Tuple2<?, ?> pair = (Tuple2<?, ?>) Objects.requireNonNull(pairs.next());
        byte[] one = pickler.dumps(new Object[] {keys.read(pair._1()), values.read(pair._2())});
        // Less the protocol's two bytes and the full stop.
        frame.write(one, 2, one.length - 3);
      }
      frame.writeBytes(new byte[] {'l', '.'});
      return frame.toByteArray();
    }
  }

  record Writing(Side keys, Side values) implements Unary<byte[], Iterator<Tuple2<?, ?>>> {
    @Override
    public Iterator<Tuple2<?, ?>> call(byte[] frame) throws IOException {
      List<Tuple2<?, ?>> pairs = new ArrayList<>();
      for (Object record : (List<?>) new Unpickler().loads(frame)) {
        Object[] pair = (Object[]) record;
        pairs.add(new Tuple2<>(keys.write(pair[0]), values.write(pair[1])));
      }
      return pairs.iterator();
    }
  }
}
