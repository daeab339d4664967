package bulti.examples;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Estimates π from the share of random points in a square that fall within its circle. */
public final class SparkPi {
  private static final int POINTS_PER_PARTITION = 1_000_000;

  private SparkPi() {}

  public static void main(String[] arguments) {
    int partitions = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2;
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("SparkPi"))) {
      System.out.println("Pi is roughly " + estimate(sc, partitions));
    }
  }

  static double estimate(JavaSparkContext sc, int partitions) {
    List<Integer> seeds = IntStream.range(0, partitions).boxed().toList();
    long hits = sc.parallelize(seeds, partitions).map(SparkPi::countHits).reduce(Long::sum);
    return 4.0 * hits / POINTS_PER_PARTITION / partitions;
  }

  /** Seeded, so that a task that runs again gives the same answer. */
  private static long countHits(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long hits = 0;
    for (int i = 0; i < POINTS_PER_PARTITION; i++) {
      double x = random.nextDouble();
      double y = random.nextDouble();
      hits += x * x + y * y <= 1 ? 1 : 0;
    }
    return hits;
  }
}
