package bulti.benchmarks.jobs;

import static bulti.benchmarks.jobs.Digests.mix;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The operators that the classic jobs leave out, and those that call the user's own ordering. */
final class OperatorJobs {
  static final class Moment implements Serializable {
    final int device;
    final long time;

    Moment(int device, long time) {
      this.device = device;
      this.time = time;
    }
  }

  /** Who has driven a route, and how late each trip was. */
  static final class Trips implements Serializable {
    final Set<Integer> drivers = new HashSet<>();
    final List<Integer> delays = new ArrayList<>();

    Trips add(Tuple2<Integer, Integer> driverAndDelay) {
      drivers.add(driverAndDelay._1());
      delays.add(driverAndDelay._2());
      return this;
    }

    Trips merge(Trips other) {
      drivers.addAll(other.drivers);
      delays.addAll(other.delays);
      return this;
    }

    long fingerprint() {
      return mix(drivers.hashCode(), KeyJobs.total(delays));
    }
  }

  private static final class ShortestFirst implements Comparator<String>, Serializable {
    @Override
    public int compare(String first, String second) {
      int byLength = Integer.compare(first.length(), second.length());
      return byLength != 0 ? byLength : second.compareTo(first);
    }
  }

  private static final class ByDeviceThenTime implements Comparator<Moment>, Serializable {
    @Override
    public int compare(Moment first, Moment second) {
      int byDevice = Integer.compare(first.device, second.device);
      return byDevice != 0 ? byDevice : Long.compare(first.time, second.time);
    }
  }

  private static final class ByDevice extends Partitioner {
    @Override
    public int numPartitions() {
      return Input.PARTITIONS;
    }

    @Override
    public int getPartition(@Nullable Object key) {
      return ((Moment) Objects.requireNonNull(key)).device % Input.PARTITIONS;
    }
  }

  private static final class ByShopThenLatest
      implements Comparator<Tuple2<String, Long>>, Serializable {
    @Override
    public int compare(Tuple2<String, Long> first, Tuple2<String, Long> second) {
      int byShop = first._1().compareTo(second._1());
      return byShop != 0 ? byShop : second._2().compareTo(first._2());
    }
  }

  private static final class ByShop extends Partitioner {
    @Override
    public int numPartitions() {
      return Input.PARTITIONS;
    }

    @Override
    public int getPartition(@Nullable Object key) {
      Object shop = ((Tuple2<?, ?>) Objects.requireNonNull(key))._1();
      return Math.floorMod(shop.hashCode(), Input.PARTITIONS);
    }
  }

  private OperatorJobs() {}

  static String comparator(Input in) {
    JavaPairRDD<String, Long> sorted =
        in.<String, Long>pairs(
                4_000_000,
                (number, random) ->
                    new Tuple2<>(KeyJobs.city(random) + random.nextInt(1_000_000), number))
            .sortByKey(new ShortestFirst());
    return Digests.inOrder(sorted, pair -> pair._1().hashCode());
  }

  static String partitioner(Input in) {
    int devices = in.scaled(50_000);
    JavaPairRDD<Moment, Double> sorted =
        in.<Moment, Double>pairs(
                6_000_000,
                (number, random) ->
                    new Tuple2<>(new Moment(random.nextInt(devices), mix(number, 0)), number / 2.0))
            .repartitionAndSortWithinPartitions(new ByDevice(), new ByDeviceThenTime());
    return Digests.inOrder(sorted, pair -> mix(pair._1().time, pair._2().longValue()));
  }

  static String outerJoins(Input in) {
    JavaPairRDD<String, Long> orders = side(in, 2_000_000);
    JavaPairRDD<String, Long> refunds = side(in, 700_000);
    return Digests.inAnyOrder(
            orders.leftOuterJoin(refunds), row -> mix(row._2()._1(), row._2()._2().orElse(-1L)))
        + "; "
        + Digests.inAnyOrder(
            orders.fullOuterJoin(refunds),
            row -> mix(row._2()._1().orElse(-1L), row._2()._2().orElse(-1L)));
  }

  static String cogroup(Input in) {
    return Digests.inAnyOrder(
        side(in, 3_000_000).cogroup(side(in, 2_000_000), side(in, 1_000_000)),
        row ->
            mix(
                mix(KeyJobs.total(row._2()._1()), KeyJobs.total(row._2()._2())),
                KeyJobs.total(row._2()._3())));
  }

  static String distinctSubtract(Input in) {
    JavaRDD<String> visitors = side(in, 5_000_000).keys();
    JavaRDD<String> buyers = side(in, 1_000_000).keys();
    return Digests.inAnyOrder(visitors.distinct().subtract(buyers), String::hashCode);
  }

  static String growingCombiners(Input in) {
    int stops = in.scaled(100);
    JavaPairRDD<KeyJobs.Route, Trips> routes =
        in.<KeyJobs.Route, Tuple2<Integer, Integer>>pairs(
                3_000_000,
                (number, random) ->
                    new Tuple2<>(
                        new KeyJobs.Route(
                            KeyJobs.city(random),
                            KeyJobs.city(random.nextInt(stops)),
                            random.nextInt(2)),
                        new Tuple2<>(random.nextInt(5000), random.nextInt(3600))))
            .aggregateByKey(new Trips(), Trips::add, Trips::merge);
    return Digests.inAnyOrder(
        routes, route -> mix(route._1().hashCode(), route._2().fingerprint()));
  }

  static String cachedJoins(Input in) {
    int pages = in.scaled(2_000_000);
    JavaPairRDD<String, String> crawled =
        in.<String, String>pairs(
                1_200_000,
                (number, random) -> new Tuple2<>(address(random.nextInt(pages)), title(random)))
            .persist(StorageLevel.MEMORY_ONLY_SER());
    JavaPairRDD<String, Long> visited =
        in.<String, Long>pairs(
                600_000, (number, random) -> new Tuple2<>(address(random.nextInt(pages)), number))
            .persist(StorageLevel.MEMORY_ONLY_SER());
    return String.join(
        "; ",
        Digests.inAnyOrder(
            crawled.rightOuterJoin(visited),
            page -> mix(page._2()._1().orElse("").hashCode(), page._2()._2())),
        Digests.inAnyOrder(
            crawled.fullOuterJoin(visited),
            page -> mix(page._2()._1().orElse("").hashCode(), page._2()._2().orElse(-1L))),
        Digests.inAnyOrder(
            crawled.subtractByKey(visited), page -> mix(page._1().hashCode(), page._2().length())));
  }

  static String tupleComparator(Input in) {
    int shops = in.scaled(20_000);
    JavaPairRDD<Tuple2<String, Long>, Long> sorted =
        in.<Tuple2<String, Long>, Long>pairs(
                4_000_000,
                (number, random) ->
                    new Tuple2<>(
                        new Tuple2<>("shop-" + random.nextInt(shops), mix(number, 0)), number))
            .repartitionAndSortWithinPartitions(new ByShop(), new ByShopThenLatest());
    return Digests.inOrder(sorted, sale -> mix(sale._1()._1().hashCode(), sale._2()));
  }

  private static String address(int page) {
    return "https://news.example.org/archive/"
        + KeyJobs.city(page % 100)
        + "/local-reports/article-"
        + page
        + ".html";
  }

  private static String title(SplittableRandom random) {
    return "What changes on the road from "
        + KeyJobs.city(random)
        + " to "
        + KeyJobs.city(random)
        + " this winter";
  }

  private static JavaPairRDD<String, Long> side(Input in, int count) {
    int accounts = in.scaled(1_000_000);
    return in.pairs(
        count, (number, random) -> new Tuple2<>("account-" + random.nextInt(accounts), number));
  }
}
