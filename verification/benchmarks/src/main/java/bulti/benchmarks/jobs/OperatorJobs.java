package bulti.benchmarks.jobs;

import static bulti.benchmarks.jobs.Digests.mix;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Objects;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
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

  private static JavaPairRDD<String, Long> side(Input in, int count) {
    int accounts = in.scaled(1_000_000);
    return in.pairs(
        count, (number, random) -> new Tuple2<>("account-" + random.nextInt(accounts), number));
  }
}
