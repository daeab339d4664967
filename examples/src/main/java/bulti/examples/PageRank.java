package bulti.examples;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Ranks pages by the links between them. Each line of the input is a page and one it links to. */
public final class PageRank {
  private static final double DAMPING = 0.85;

  private PageRank() {}

  public static void main(String[] arguments) throws IOException {
    Inputs.require(arguments, 1, "PageRank LINKS [ROUNDS]");
    int rounds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 10;
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("PageRank"))) {
      rank(Inputs.lines(sc, arguments[0]), rounds)
          .takeOrdered(10, new HighestFirst())
          .forEach(page -> System.out.printf(Locale.ROOT, "%9.4f %s%n", page._2(), page._1()));
    }
  }

  static JavaPairRDD<String, Double> rank(JavaRDD<String> lines, int rounds) {
    // Links and ranks share one partitioner, so that joining them shuffles nothing.
    Partitioner byPage = new HashPartitioner(Math.max(1, lines.getNumPartitions()));
    JavaPairRDD<String, Iterable<String>> links =
        lines
            .filter(line -> !line.isBlank())
            .mapToPair(PageRank::parse)
            .distinct()
            .groupByKey(byPage)
            .cache();
    JavaPairRDD<String, Double> ranks = links.mapValues(targets -> 1.0);
    for (int round = 0; round < rounds; round++) {
      ranks =
          links
              .join(ranks, byPage)
              .flatMapToPair(page -> share(page._1(), page._2()._1(), page._2()._2()).iterator())
              .reduceByKey(byPage, Double::sum)
              .mapValues(received -> 1 - DAMPING + DAMPING * received);
    }
    return ranks;
  }

  private static Tuple2<String, String> parse(String line) {
    String[] pages = line.strip().split("\\s+");
    if (pages.length != 2) {
      throw new IllegalArgumentException("A link is two words, which this line is not: " + line);
    }
    return new Tuple2<>(pages[0], pages[1]);
  }

  private static List<Tuple2<String, Double>> share(
      String page, Iterable<String> links, double rank) {
    List<String> targets = new ArrayList<>();
    links.forEach(targets::add);
    // A share of nothing keeps a page in the ranking even if no other links to it.
    List<Tuple2<String, Double>> shares = new ArrayList<>(List.of(new Tuple2<>(page, 0.0)));
    targets.forEach(target -> shares.add(new Tuple2<>(target, rank / targets.size())));
    return shares;
  }

  /** A comparator travels to the tasks, as a function does. */
  record HighestFirst() implements Comparator<Tuple2<String, Double>>, Serializable {
    @Override
    public int compare(Tuple2<String, Double> one, Tuple2<String, Double> other) {
      int byRank = Double.compare(other._2(), one._2());
      return byRank != 0 ? byRank : one._1().compareTo(other._1());
    }
  }
}
