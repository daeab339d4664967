package bulti.executor.cache;

import bulti.core.codec.CodecProvider;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records as the objects that they are, in arrays of which none is empty. */
record ObjectContent(List<@Nullable Object[]> arrays, long bytes) implements Content {
  private static final Object[] NONE = {};

  @Override
  public Place place() {
    return Place.HEAP;
  }

  @Override
  public Batches.Reader batches(CodecProvider codecs) {
    return Batches.encoding(records(codecs, () -> {}), codecs.newCodec());
  }

  @Override
  public Records records(CodecProvider codecs, Runnable atEnd) {
    return new Pass(arrays.iterator(), atEnd);
  }

  @Override
  public void free() {
    arrays.clear();
  }

  private static final class Pass implements Records {
    private final Runnable atEnd;
    private @Nullable Iterator<@Nullable Object[]> arrays;
    private @Nullable Object[] array = NONE;
    private int position;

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
        position = records.length;
        for (int index = from; index < records.length; index++) {
          action.accept(records[index]);
        }
      }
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
