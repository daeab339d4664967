package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Records as the objects that they are, in arrays of which none is empty. */
record ObjectContent(List<@Nullable Object[]> arrays, long bytes) implements Content {
  private static final Object[] NONE = {};
  private static final int TOUCH_AHEAD = 32;

  @Override
  public Place place() {
    return Place.HEAP;
  }

  @Override
  public Batches.Reader batches(CodecProvider codecs) {
    return Batches.encoding(records(codecs, () -> {}), codecs.newCodec());
  }

  @Override
  public BlockIterator records(CodecProvider codecs, Runnable atEnd) {
    return new Pass(arrays.iterator(), atEnd);
  }

  @Override
  public void free() {
    arrays.clear();
  }

  private static final class Pass implements BlockIterator {
    private final Runnable atEnd;
    private @Nullable Iterator<@Nullable Object[]> arrays;
    private @Nullable Object[] array = NONE;
    private int position;

    @SuppressWarnings("unused") // Written so that the compiler keeps the reads that fetch early.
    private int touched;

    Pass(Iterator<@Nullable Object[]> arrays, Runnable atEnd) {
      this.arrays = arrays;
      this.atEnd = atEnd;
    }

    @Override
    public boolean hasNext() {
      return position < array.length || advance();
    }

    @Override
    public @Nullable Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return array[position++];
    }

    @Override
    public void forEachRemaining(Consumer<? super @Nullable Object> action) {
      while (hasNext()) {
        @Nullable Object[] records = array;
        int from = position;
        int to = Math.min(records.length, from + TOUCH_AHEAD);
        position = to;
        touch(records, from, to);
        for (int index = from; index < to; index++) {
          action.accept(records[index]);
        }
      }
    }

    /** The collector scatters the objects. Read in a short loop, their cache misses overlap. */
    private void touch(@Nullable Object[] records, int from, int to) {
      int sum = 0;
      for (int index = from; index < to; index++) {
        // Any test of an object's class reads its header.
        Object part = records[index] instanceof Tuple2<?, ?> pair ? pair._2() : null;
        sum += part instanceof String ? 1 : 0;
      }
      touched = sum;
    }

    private boolean advance() {
      position = 0;
      array = NONE;
      if (arrays == null) {
        return false;
      }
      if (arrays.hasNext()) {
        array = arrays.next();
        return true;
      }
      arrays = null;
      atEnd.run();
      return false;
    }
  }
}
