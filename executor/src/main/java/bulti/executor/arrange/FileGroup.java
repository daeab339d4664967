package bulti.executor.arrange;

import bulti.core.codec.Codec;
import bulti.core.codec.CodecProvider;
import bulti.core.group.Group;
import bulti.executor.pair.Cursor;
import bulti.executor.pair.PairReader;
import bulti.executor.pair.Spill;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A group too large for memory. Each iteration decodes it from its file, which it keeps alive. */
final class FileGroup extends Group {
  private static final long serialVersionUID = 1;

  private final transient Spill spill;
  private final int bucket;

  /** Weak, so that a cached group neither holds its executor nor is measured with it. */
  private final transient WeakReference<CodecProvider> codecs;

  FileGroup(Spill spill, int bucket, CodecProvider codecs) {
    this.spill = spill;
    this.bucket = bucket;
    this.codecs = new WeakReference<>(codecs);
    spill.keep();
  }

  @Override
  public int size() {
    return (int) Math.min(Integer.MAX_VALUE, spill.pairs(bucket));
  }

  @Override
  public Iterator<@Nullable Object> iterator() {
    Codec codec = Objects.requireNonNull(codecs.get(), "The application has ended.").newCodec();
    PairReader reader = spill.read(bucket);
    return new Cursor() {
      @Override
      protected @Nullable Object advance() {
        return reader.next() ? reader.pair().value(codec) : END;
      }
    };
  }
}
