package bulti.operators;

import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.task.TaskScope;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** Whole numbers at equal steps. They are never listed: each task counts through its own slice. */
public final class Progression implements Source {
  private static final long serialVersionUID = 1;

  private final long first;
  private final long step;
  private final BigInteger count;
  private final int partitions;
  private final boolean integers;

  private Progression(long first, long step, BigInteger count, int partitions, boolean integers) {
    Arguments.requirePositivePartitions(partitions);
    this.first = first;
    this.step = step;
    this.count = count;
    this.partitions = partitions;
    this.integers = integers;
  }

  /**
   * {@link Long}s from {@code start} towards {@code end}, which is one of them only if included.
   */
  public static PlanNode longs(
      ApiCall call, long start, long end, boolean included, long step, int partitions) {
    BigInteger count = count(start, end, included, step);
    return call.read(new Progression(start, step, count, partitions, false));
  }

  /** As {@link #longs}, for {@link Integer}s. */
  public static PlanNode integers(
      ApiCall call, int start, int end, boolean included, int step, int partitions) {
    BigInteger count = count(start, end, included, step);
    return call.read(new Progression(start, step, count, partitions, true));
  }

  @Override
  public List<? extends Split> splits() {
    List<Stretch> slices = new ArrayList<>(partitions);
    for (int slice = 0; slice < partitions; slice++) {
      // A count may pass Long.MAX_VALUE. Arithmetic that wraps around still comes out right.
      long before = countBefore(slice);
      slices.add(new Stretch(first + before * step, countBefore(slice + 1) - before));
    }
    return slices;
  }

  @Override
  public boolean isShareable() {
    return true;
  }

  @Override
  public Iterator<Object> read(Split split, TaskScope scope) {
    Stretch slice = (Stretch) split;
    return new Iterator<>() {
      private long next = slice.first;
      private long left = slice.count;

      @Override
      public boolean hasNext() {
        return left != 0;
      }

      @Override
      public Object next() {
        if (left == 0) {
          throw new NoSuchElementException();
        }
        long number = next;
        next += step;
        left--;
        return integers ? (Object) (int) number : (Object) number;
      }

      @Override
      public void forEachRemaining(Consumer<? super Object> action) {
        while (left != 0) {
          action.accept(next());
        }
      }
    };
  }

  private long countBefore(int slice) {
    return count
        .multiply(BigInteger.valueOf(slice))
        .divide(BigInteger.valueOf(partitions))
        .longValue();
  }

  private static BigInteger count(long start, long end, boolean included, long step) {
    Arguments.require(step != 0, "The step of a range cannot be 0", step);
    BigInteger span = BigInteger.valueOf(end).subtract(BigInteger.valueOf(start));
    BigInteger reach =
        (step > 0 ? span : span.negate()).subtract(BigInteger.valueOf(included ? 0 : 1));
    return reach.signum() < 0
        ? BigInteger.ZERO
        : reach.divide(BigInteger.valueOf(step).abs()).add(BigInteger.ONE);
  }

  /** Not a record, since the first record that a JVM deserializes costs it many milliseconds. */
  private static final class Stretch implements Split {
    private static final long serialVersionUID = 1;

    final long first;
    final long count;

    Stretch(long first, long count) {
      this.first = first;
      this.count = count;
    }
  }
}
