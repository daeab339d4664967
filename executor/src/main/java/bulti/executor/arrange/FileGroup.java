package bulti.executor.arrange;

import bulti.core.bytes.Codec;
import bulti.core.bytes.CodecProvider;
import bulti.core.group.Group;
import bulti.core.settings.Units;
import bulti.executor.records.Spill;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A group too large for memory. Each pass decodes it from its file, which it keeps alive. */
final class FileGroup extends Group {
  private static final long serialVersionUID = 1;

  private final transient Spill spill;
  private final int bucket;
  private final long heapBytes;
  private final transient ChangeWatch changes = new ChangeWatch();

  /** Weak, so that a cached group neither holds its executor nor is measured with it. */
  private final transient WeakReference<CodecProvider> codecs;

  /** A group whose values would take about {@code heapBytes} as objects. */
  FileGroup(Spill spill, int bucket, long heapBytes, CodecProvider codecs) {
    this.heapBytes = heapBytes;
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
    return changes.watch(onlyPass(), newCodec());
  }

  @Override
  public Iterator<@Nullable Object> onlyPass() {
    if (spill.isGone()) {
      throw new IllegalStateException(
          "A group of "
              + spill.pairs(bucket)
              + " values did not fit in memory, and its file went with the task that made it. Read"
              + " it in that task, or cache its RDD.");
    }
    return spill.read(bucket).values(newCodec());
  }

  /** Serialization comes this way too. Running out of memory would end the other tasks as well. */
  @Override
  public @Nullable Object[] toArray() {
    if (heapBytes > Runtime.getRuntime().maxMemory()) {
      throw new IllegalStateException(
          "A group of "
              + spill.pairs(bucket)
              + " values would take about "
              + heapBytes / Units.MIB
              + " MiB, which is more than the heap. It can be iterated, but not copied, shuffled,"
              + " collected or stored as one record. Pass its values on one by one, with"
              + " flatMapValues, or raise spark.executor.memory.");
    }
    return super.toArray();
  }

  private Codec newCodec() {
    return Objects.requireNonNull(codecs.get(), "The application has ended.").newCodec();
  }
}
