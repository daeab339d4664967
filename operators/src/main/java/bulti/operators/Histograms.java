package bulti.operators;

import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import scala.Tuple2;

/** Counts numbers in buckets. A bucket holds its lower edge; the last holds its upper edge too. */
public final class Histograms {
  private Histograms() {}

  /** The edges of equal buckets from the least number to the greatest, and the buckets' counts. */
  public static Tuple2<double[], long[]> even(ApiCall call, PlanNode numbers, int buckets) {
    double[] edges = evenEdges(call, numbers, buckets);
    return new Tuple2<>(edges, count(call.repeating(), numbers, edges, true));
  }

  private static double[] evenEdges(ApiCall call, PlanNode numbers, int buckets) {
    Arguments.require(buckets > 0, "A histogram needs at least one bucket", buckets);
    Moments moments = Moments.of(call, numbers);
    double least = moments.least();
    double greatest = moments.greatest();
    if (!Double.isFinite(least) || !Double.isFinite(greatest)) {
      throw call.fail(
          new NoAnswerException(
              "Histogram on either an empty RDD or RDD containing +/-infinity or NaN."
                  + " Pass the buckets' edges instead of their number."));
    }
    double[] edges = new double[least == greatest ? 2 : buckets + 1];
    Arrays.setAll(edges, edge -> least + edge * (greatest - least) / buckets);
    edges[edges.length - 1] = greatest;
    return edges;
  }

  /**
   * Numbers outside the edges, and NaN, are in no bucket. A last edge of NaN lies above everything.
   *
   * @param even whether the buckets are equal, so that a division finds a number's bucket. That may
   *     round otherwise than a comparison with the edges would
   */
  public static long[] count(ApiCall call, PlanNode numbers, double[] edges, boolean even) {
    Arguments.require(
        edges.length >= 2, "buckets array must have at least two elements", edges.length);
    boolean endsWithNaN = Double.isNaN(edges[edges.length - 1]);
    for (int edge = 1; edge < edges.length; edge++) {
      if (!(edges[edge - 1] <= edges[edge]) && !(edge == edges.length - 1 && endsWithNaN)) {
        throw new IllegalArgumentException(
            "The buckets' edges must ascend, but got " + Arrays.toString(edges) + ".");
      }
    }
    PartitionFunction counting =
        (partition, inputs, scope) -> {
          long[] counts = new long[edges.length - 1];
          inputs
              .open(0)
              .forEachRemaining(
                  record -> {
                    double number = Moments.valueOf(record);
                    if (endsWithNaN && !(number < edges[counts.length - 1])) {
                      counts[counts.length - 1]++;
                    } else if (number >= edges[0] && !(number > edges[counts.length])) {
                      counts[even ? divide(number, edges) : search(number, edges)]++;
                    }
                  });
          return List.of(counts).iterator();
        };
    long[] totals = new long[edges.length - 1];
    call.merge(
        numbers,
        counting,
        partial -> {
          long[] counts = (long[]) Objects.requireNonNull(partial);
          Arrays.setAll(totals, bucket -> totals[bucket] + counts[bucket]);
        });
    return totals;
  }

  private static int divide(double number, double[] edges) {
    int buckets = edges.length - 1;
    return Math.min(
        buckets - 1, (int) ((number - edges[0]) / (edges[buckets] - edges[0]) * buckets));
  }

  private static int search(double number, double[] edges) {
    int low = 0;
    int high = edges.length - 2;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (edges[middle] <= number) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
