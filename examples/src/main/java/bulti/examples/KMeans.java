package bulti.examples;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** Finds the centers of clusters of points. Each line of the input holds one point's numbers. */
public final class KMeans {
  private static final int MOST_ROUNDS = 100;

  private KMeans() {}

  public static void main(String[] arguments) throws IOException {
    Inputs.require(arguments, 2, "KMeans POINTS CLUSTERS");
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("KMeans"))) {
      for (double[] center :
          cluster(sc, Inputs.lines(sc, arguments[0]), Integer.parseInt(arguments[1]))) {
        System.out.println(Arrays.toString(center));
      }
    }
  }

  static double[][] cluster(JavaSparkContext sc, JavaRDD<String> lines, int clusters) {
    JavaRDD<double[]> points = lines.filter(line -> !line.isBlank()).map(KMeans::parse).cache();
    double[][] centers = points.takeSample(false, clusters, 1).toArray(new double[0][]);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Broadcast<double[][]> current = sc.broadcast(centers);
      double[][] moved = centers.clone();
      points
          .mapToPair(point -> new Tuple2<>(nearest(current.value(), point), new Sum(point, 1)))
          .reduceByKey(Sum::plus)
          .collectAsMap()
          .forEach((cluster, sum) -> moved[cluster] = sum.mean());
      if (Arrays.deepEquals(moved, centers)) {
        break;
      }
      centers = moved;
    }
    return centers;
  }

  private static double[] parse(String line) {
    return Stream.of(line.strip().split("[\\s,]+")).mapToDouble(Double::parseDouble).toArray();
  }

  private static int nearest(double[][] centers, double[] point) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int center = 0; center < centers.length; center++) {
      if (centers[center].length != point.length) {
        throw new IllegalArgumentException("Points differ in length: " + Arrays.toString(point));
      }
      double distance = 0;
      for (int axis = 0; axis < point.length; axis++) {
        distance += Math.pow(centers[center][axis] - point[axis], 2);
      }
      if (distance < least) {
        least = distance;
        nearest = center;
      }
    }
    return nearest;
  }

  @SuppressWarnings("ArrayRecordComponent") // Sums are never compared.
  private record Sum(double[] total, long points) implements Serializable {
    /** A new array, since the first total is a cached point. */
    Sum plus(Sum other) {
      double[] both = new double[total.length];
      Arrays.setAll(both, axis -> total[axis] + other.total[axis]);
      return new Sum(both, points + other.points);
    }

    double[] mean() {
      return Arrays.stream(total).map(sum -> sum / points).toArray();
    }
  }
}
