package bulti.executor.cache;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.executor.disk.Frames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decodes batches. */
final class DecodedRecords implements BlockIterator {
  private final Batches.Reader batches;
  private final Codec codec;
  private final Runnable atEnd;
  private final ByteInput in = new ByteInput();
  private boolean ended;

  DecodedRecords(Batches.Reader batches, Codec codec, Runnable atEnd) {
    this.batches = batches;
    this.codec = codec;
    this.atEnd = atEnd;
  }

  @Override
  public boolean hasNext() {
    return in.remaining() > 0 || advance();
  }

  @Override
  public @Nullable Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return codec.read(in);
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    while (hasNext()) {
      action.accept(codec.read(in));
    }
  }

  private boolean advance() {
    if (ended) {
      return false;
    }
    try {
      byte[] batch = batches.next();
      if (batch == null) {
        ended = true;
        batches.close();
        atEnd.run();
        return false;
      }
      in.reset(batch, Frames.HEADER_BYTES, batch.length);
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    batches.close();
  }
}
