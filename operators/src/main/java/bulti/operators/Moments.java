package bulti.operators;

import bulti.core.function.Binary;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import bulti.core.task.TaskScope;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The count, mean, variance and extremes of some numbers, kept in one stable pass (Welford). */
public final class Moments implements Serializable {
  private static final long serialVersionUID = 1;

  private long count;
  private double mean;
  private double squares;
  private double least = Double.POSITIVE_INFINITY;
  private double greatest = Double.NEGATIVE_INFINITY;

  /** Of a dataset of numbers, which needs a partition, if only an empty one. */
  public static Moments of(ApiCall call, PlanNode numbers) {
    if (numbers.partitions() == 0) {
      throw call.failAsEmpty();
    }
    Moments all = new Moments();
    for (Object partial : Actions.flatten(call.run(numbers, OfPartition.FUNCTION))) {
      all.add((Moments) Objects.requireNonNull(partial));
    }
    return all;
  }

  /** The plain sum, which is exact for whole numbers where mean times count is not. */
  public static double sum(ApiCall call, PlanNode numbers) {
    Binary<Double, Double, Double> plus = Double::sum;
    return (Double) Objects.requireNonNull(Folds.aggregate(call, numbers, 0.0, plus, plus));
  }

  public void add(double value) {
    double deviation = value - mean;
    count++;
    mean += deviation / count;
    squares += deviation * (value - mean);
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }

  public void add(Moments other) {
    if (other.count == 0) {
      return;
    }
    double total = (double) count + other.count;
    double gap = other.mean - mean;
    if (count == 0) {
      mean = other.mean;
      squares = other.squares;
    } else {
      squares += other.squares + gap * gap * count * other.count / total;
      // A step from the mean of far more numbers loses less than a weighted sum does.
      if (count > 10 * other.count) {
        mean += gap * other.count / total;
      } else if (other.count > 10 * count) {
        mean = other.mean - gap * count / total;
      } else {
        mean = (mean * count + other.mean * other.count) / total;
      }
    }
    count += other.count;
    least = Math.min(least, other.least);
    greatest = Math.max(greatest, other.greatest);
  }

  public long count() {
    return count;
  }

  public double mean() {
    return mean;
  }

  public double least() {
    return least;
  }

  public double greatest() {
    return greatest;
  }

  public double populationVariance() {
    return count == 0 ? Double.NaN : squares / count;
  }

  public double sampleVariance() {
    return count <= 1 ? Double.NaN : squares / (count - 1);
  }

  static double valueOf(@Nullable Object number) {
    return (Double) Objects.requireNonNull(number, "An RDD of doubles holds a null element.");
  }

  enum OfPartition implements PartitionFunction {
    FUNCTION;

    @Override
    public Iterator<Moments> apply(int partition, Inputs inputs, TaskScope scope) {
      Moments moments = new Moments();
      inputs.open(0).forEachRemaining(number -> moments.add(Moments.valueOf(number)));
      return List.of(moments).iterator();
    }
  }
}
