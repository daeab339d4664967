package bulti.executor.records;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.core.function.Cursor;
import bulti.executor.disk.FrameReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Steps through the pairs in a run of frames. */
public final class PairReader {
  /** Where the frames come from. */
  public interface FrameSource {
    /** As {@link FrameReader#next}. */
    boolean next(ByteInput records) throws IOException;
  }

  private final FrameSource frames;
  private final ByteInput frame = new ByteInput();
  private final StoredPair pair = new StoredPair();
  private long count;

  public PairReader(FrameSource frames) {
    this.frames = frames;
  }

  /** Moves {@link #pair} on, and says whether there was another. */
  public boolean next() {
    if (frame.remaining() == 0 && !nextFrame()) {
      return false;
    }
    pair.readFrom(frame);
    count++;
    return true;
  }

  /** The same view each time. */
  public StoredPair pair() {
    return pair;
  }

  /** Reads on through the pairs, decoding their values. */
  public Iterator<@Nullable Object> values(Codec codec) {
    return new Cursor() {
      @Override
      protected @Nullable Object advance() {
        return PairReader.this.next() ? pair.value(codec) : END;
      }
    };
  }

  /** Reads to the end without decoding, and returns how many pairs it passed. */
  public long skipAll() {
    long before = count;
    while (next()) {
      // Each is counted as it is passed.
    }
    return count - before;
  }

  /** How many pairs were read so far. */
  public long count() {
    return count;
  }

  private boolean nextFrame() {
    try {
      return frames.next(frame);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
