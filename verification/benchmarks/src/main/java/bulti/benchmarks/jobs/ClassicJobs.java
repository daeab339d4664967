package bulti.benchmarks.jobs;

import static bulti.benchmarks.jobs.Digests.mix;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** The jobs that every engine is measured by, written as their users would write them. */
final class ClassicJobs {
  static final int CLUSTERS = 10;
  static final int AXES = 6;
  static final int CLUSTER_ROUNDS = 10;
  static final int RANK_ROUNDS = 8;
  static final int SESSION_GAP_SECONDS = 1800;

  static final class Product implements Serializable {
    final String name;
    final String category;
    final int cents;

    Product(String[] columns) {
      name = columns[1];
      category = columns[2];
      cents = Integer.parseInt(columns[3]);
    }
  }

  static final class Sale implements Serializable {
    final String shop;
    final int quantity;

    Sale(String[] columns) {
      shop = columns[1];
      quantity = Integer.parseInt(columns[2]);
    }
  }

  static final class View implements Serializable {
    final long second;
    final String page;

    View(String[] columns) {
      second = Long.parseLong(columns[1]);
      page = columns[2];
    }
  }

  private ClassicJobs() {}

  static String wordCount(Input in) {
    JavaPairRDD<String, Integer> counts =
        in.lines(TextData.PROSE)
            .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1))
            .reduceByKey(Integer::sum);
    return Digests.inAnyOrder(counts, count -> mix(count._1().hashCode(), count._2()));
  }

  static Supplier<String> sort(Input in, String output) {
    JavaRDD<String> sorted =
        in.lines(TextData.KEYED_LINES)
            .mapToPair(line -> new Tuple2<>(line.substring(0, TextData.KEY_LENGTH), line))
            .sortByKey()
            .values();
    sorted.saveAsTextFile(output);
    return () -> Digests.ofSavedLines(in.context(), output, sorted.getNumPartitions());
  }

  static String pageRank(Input in) {
    JavaPairRDD<Long, Iterable<Long>> links =
        in.lines(TextData.LINKS)
            .map(line -> line.split(" "))
            .mapToPair(ends -> new Tuple2<>(Long.valueOf(ends[0]), Long.valueOf(ends[1])))
            .groupByKey()
            .cache();
    JavaPairRDD<Long, Double> ranks = links.mapValues(targets -> 1.0);
    for (int round = 0; round < RANK_ROUNDS; round++) {
      ranks =
          links
              .join(ranks)
              .values()
              .flatMapToPair(page -> shares(page._1(), page._2()))
              .reduceByKey(Double::sum)
              .mapValues(sum -> 0.15 + 0.85 * sum);
    }
    double weighted = ranks.map(rank -> rank._2() * (rank._1() % 7)).reduce(Double::sum);
    return String.format(Locale.ROOT, "%.6e", weighted);
  }

  static String join(Input in) {
    JavaPairRDD<Long, Product> products =
        in.lines(TextData.PRODUCTS)
            .map(line -> line.split(","))
            .mapToPair(columns -> new Tuple2<>(Long.valueOf(columns[0]), new Product(columns)));
    JavaPairRDD<String, Long> revenue =
        in.lines(TextData.SALES)
            .map(line -> line.split(","))
            .mapToPair(columns -> new Tuple2<>(Long.valueOf(columns[0]), new Sale(columns)))
            .join(products)
            .values()
            .filter(sale -> !sale._1().shop.equals(sale._2().name))
            .mapToPair(
                sale ->
                    new Tuple2<>(sale._2().category, (long) sale._1().quantity * sale._2().cents))
            .reduceByKey(Long::sum);
    return Digests.inAnyOrder(revenue, total -> mix(total._1().hashCode(), total._2()));
  }

  static String sessions(Input in) {
    JavaPairRDD<String, Long> sessions =
        in.lines(TextData.VIEWS)
            .map(line -> line.split(","))
            .mapToPair(columns -> new Tuple2<>(columns[0], new View(columns)))
            .groupByKey()
            .mapValues(ClassicJobs::entryPages);
    return Digests.inAnyOrder(sessions, user -> mix(user._1().hashCode(), user._2()));
  }

  static String kMeans(Input in) {
    JavaRDD<double[]> points = in.lines(TextData.POINTS).map(ClassicJobs::point).cache();
    double[][] centers = points.take(CLUSTERS).toArray(new double[0][]);
    for (int round = 0; round < CLUSTER_ROUNDS; round++) {
      double[][] current = centers.clone();
      Map<Integer, double[]> sums =
          points
              .mapToPair(point -> new Tuple2<>(nearest(point, current), point))
              .aggregateByKey(
                  new double[AXES + 1],
                  (sum, point) -> add(sum, point, 1),
                  (sum, other) -> add(sum, other, 0))
              .collectAsMap();
      sums.forEach(
          (center, sum) ->
              centers[center] =
                  Arrays.stream(sum, 0, AXES).map(total -> total / sum[AXES]).toArray());
    }
    // The coordinates are whole, so their sums are exact in any order.
    return Integer.toHexString(Arrays.deepHashCode(centers));
  }

  private static Iterator<Tuple2<Long, Double>> shares(Iterable<Long> targets, double rank) {
    int count = 0;
    for (Iterator<Long> each = targets.iterator(); each.hasNext(); each.next()) {
      count++;
    }
    List<Tuple2<Long, Double>> shares = new ArrayList<>(count);
    for (Long target : targets) {
      shares.add(new Tuple2<>(target, rank / count));
    }
    return shares.iterator();
  }

  /** A hash of the pages at which a user's sessions began. */
  private static long entryPages(Iterable<View> views) {
    List<View> ordered = new ArrayList<>();
    views.forEach(ordered::add);
    ordered.sort(
        Comparator.<View>comparingLong(view -> view.second).thenComparing(view -> view.page));
    long hash = 0;
    long last = -SESSION_GAP_SECONDS;
    for (View view : ordered) {
      if (view.second - last >= SESSION_GAP_SECONDS) {
        hash = mix(hash, view.page.hashCode());
      }
      last = view.second;
    }
    return hash;
  }

  private static double[] point(String line) {
    String[] columns = line.split(" ");
    double[] point = new double[AXES];
    for (int axis = 0; axis < AXES; axis++) {
      point[axis] = Integer.parseInt(columns[axis]);
    }
    return point;
  }

  private static int nearest(double[] point, double[][] centers) {
    int best = 0;
    double least = Double.MAX_VALUE;
    for (int center = 0; center < centers.length; center++) {
      double distance = 0;
      for (int axis = 0; axis < AXES; axis++) {
        double difference = point[axis] - centers[center][axis];
        distance += difference * difference;
      }
      if (distance < least) {
        least = distance;
        best = center;
      }
    }
    return best;
  }

  /** A sum's last element counts its points. */
  private static double[] add(double[] sum, double[] addend, int points) {
    for (int i = 0; i < addend.length; i++) {
      sum[i] += addend[i];
    }
    sum[AXES] += points;
    return sum;
  }
}
