package bulti.operators;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Estimates numbers of distinct values with HyperLogLog sketches. */
public final class DistinctCounts {
  private DistinctCounts() {}

  /** The estimate's standard deviation is at most {@code accuracy} times the true count. */
  public static long of(ApiCall call, PlanNode records, double accuracy) {
    Binary<Sketch, Object, Sketch> add = Sketch::add;
    Binary<Sketch, Sketch, Sketch> merge = Sketch::merge;
    Object sketch = Folds.aggregate(call, records, new Sketch(accuracy), add, merge);
    return ((Sketch) Objects.requireNonNull(sketch)).estimate();
  }

  public static PlanNode byKey(
      ApiCall call, PlanNode pairs, double accuracy, Partitioning partitioning) {
    Binary<Sketch, Object, Sketch> add = Sketch::add;
    Binary<Sketch, Sketch, Sketch> merge = Sketch::merge;
    Unary<Sketch, Long> estimate = Sketch::estimate;
    PlanNode sketches =
        Aggregations.aggregate(call, pairs, partitioning, new Sketch(accuracy), add, merge);
    return call.perRecord(sketches, Operator.Step.MAP_VALUES, estimate);
  }

  /** Keeps the hashes themselves while they take less room than the registers, as most keys' do. */
  private static final class Sketch implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MOST_BITS = 26;

    private final int bits;
    private long[] hashes = new long[2];
    private int size;
    private byte @Nullable [] registers;

    Sketch(double accuracy) {
      Arguments.require(
          accuracy > 0.000017, "The accuracy must be greater than 0.000017", accuracy);
      double needed = Math.ceil(2 * Math.log(1.054 / accuracy) / Math.log(2));
      bits = (int) Math.max(4, Math.min(MOST_BITS, needed));
    }

    Sketch add(@Nullable Object value) {
      addHash(WideHash.of(value));
      return this;
    }

    Sketch merge(Sketch other) {
      if (other.registers != null) {
        dense().add(HyperLogLog.wrap(other.registers));
      }
      for (int index = 0; index < other.size; index++) {
        addHash(other.hashes[index]);
      }
      return this;
    }

    long estimate() {
      return registers == null
          ? Arrays.stream(hashes, 0, size).distinct().count()
          : Math.round(dense().getDistinctCountEstimate());
    }

    private void addHash(long hash) {
      if (registers == null && size == hashes.length) {
        long[] distinct = Arrays.stream(hashes).distinct().toArray();
        size = distinct.length;
        hashes = Arrays.copyOf(distinct, 2 * size);
      }
      if (registers != null || (long) Long.BYTES * size > 1 << bits) {
        dense().add(hash);
      } else {
        hashes[size++] = hash;
      }
    }

    private HyperLogLog dense() {
      if (registers != null) {
        return HyperLogLog.wrap(registers);
      }
      HyperLogLog sketch = HyperLogLog.create(bits);
      Arrays.stream(hashes, 0, size).forEach(sketch::add);
      hashes = new long[0];
      size = 0;
      registers = sketch.getState();
      return sketch;
    }
  }
}
