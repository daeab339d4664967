package bulti.operators;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.RecordSequence;
import bulti.core.function.Rethrow;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.TaskScope;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A list on the driver, cut into slices. Each is encoded once, and travels with its task. */
public final class Parallelized implements Source {
  private static final long serialVersionUID = 1;

  private final transient List<Slice> slices;
  private final transient @Nullable Exception refusal;

  /** The elements, if they may hold broadcasts, which last only while they can be reached. */
  @SuppressWarnings("UnusedVariable")
  private transient @Nullable Object originals;

  private Parallelized(List<Slice> slices, @Nullable Exception refusal) {
    this.slices = slices;
    this.refusal = refusal;
  }

  /** A dataset with no partitions. */
  public static PlanNode empty(ApiCall call) {
    return call.read(new Parallelized(List.of(), null));
  }

  /** Elements that cannot be serialized fail the first action, not this call. */
  public static PlanNode of(ApiCall call, List<?> elements, int partitions) {
    return of(call, elements, partitions, slice -> List.of());
  }

  /** As the other, with the hosts on which each slice would best be read. */
  public static PlanNode of(
      ApiCall call, List<?> elements, int partitions, IntFunction<List<String>> hosts) {
    Arguments.requirePositivePartitions(partitions);
    Codec codec = call.engine().codecs().newCodec();
    Iterator<?> rest = elements.iterator();
    long total = elements.size();
    List<Slice> slices = new ArrayList<>(partitions);
    ByteOutput out = new ByteOutput(256);
    try {
      for (int slice = 0; slice < partitions; slice++) {
        long count = (slice + 1) * total / partitions - slice * total / partitions;
        out.clear();
        RecordSequence sequence = codec.newSequence(false);
        for (long written = 0; written < count; written++) {
          sequence.write(rest.next(), out);
        }
        slices.add(new Slice(out.toArray(), hosts.apply(slice)));
      }
    } catch (UncheckedIOException e) {
      RuntimeException failure =
          new UnserializableException(
              "An element given to parallelize is", Objects.requireNonNullElse(e.getCause(), e));
      return call.read(new Parallelized(List.of(), call.adapter().translate(failure)));
    }
    Parallelized source = new Parallelized(slices, null);
    if (call.engine().broadcastManager().hasBroadcasts()) {
      source.originals = elements.toArray();
    }
    return call.read(source);
  }

  @Override
  public List<? extends Split> splits() {
    if (refusal != null) {
      throw Rethrow.unchecked(refusal);
    }
    return slices;
  }

  @Override
  public boolean isShareable() {
    return true;
  }

  @Override
  public Iterator<@Nullable Object> read(Split split, TaskScope scope) {
    Codec codec = scope.executor().codecs().newCodec();
    ByteInput in = new ByteInput(((Slice) split).records);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return in.remaining() > 0;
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
        while (in.remaining() > 0) {
          action.accept(codec.read(in));
        }
      }
    };
  }

  private static final class Slice implements Split {
    private static final long serialVersionUID = 1;

    final byte[] records;

    private final transient List<String> hosts;

    Slice(byte[] records, List<String> hosts) {
      this.records = records;
      this.hosts = hosts;
    }

    @Override
    public List<String> hosts() {
      return hosts;
    }
  }
}
