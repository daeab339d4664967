package bulti.testing.chaos;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * The job that suffers the faults: a cache, a broadcast, an accumulator, four shuffles and a save.
 */
public final class NightlyJob {
  static final int PARTITIONS = 6;

  /** How many steps a calm run notes: one for each partition of each of the five parts. */
  static final int STEPS = 5 * PARTITIONS;

  /** A step lasts long enough for a fault that it sets off to meet running tasks. */
  private static final long STEP_MILLIS = 60;

  private NightlyJob() {}

  /** Takes the input, the output folder, and a local folder in which tasks note their progress. */
  public static void main(String[] arguments) throws IOException {
    String progress = arguments[2];
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("chaos"))) {
      Path success = new Path(arguments[1], "_SUCCESS");
      if (success.getFileSystem(context.hadoopConfiguration()).exists(success)) {
        // The attempt before this one was lost just as it had finished.
        return;
      }
      LongAccumulator parsed = context.sc().longAccumulator("parsed");
      JavaPairRDD<String, Long> sales =
          context
              .textFile(arguments[0], PARTITIONS)
              .mapToPair(
                  line ->
                      new Tuple2<>(
                          line.substring(0, line.indexOf(' ')),
                          Long.valueOf(line.substring(line.indexOf(' ') + 1))));
      sales = noting(sales, progress, "read").cache();
      JavaPairRDD<String, Long> totals =
          sales
              .mapValues(
                  amount -> {
                    parsed.add(1);
                    return amount;
                  })
              .reduceByKey(Long::sum, PARTITIONS);
      long shops = noting(totals, progress, "total").count();
      Broadcast<String> heading = context.broadcast(shops + " shops, " + parsed.value() + " sales");
      JavaPairRDD<String, Tuple2<Long, Long>> joined = noting(sales.join(totals), progress, "join");
      JavaPairRDD<Long, Iterable<Long>> byAmount =
          noting(joined.repartition(PARTITIONS), progress, "spread")
              .mapToPair(sale -> sale._2())
              .groupByKey(PARTITIONS);
      noting(byAmount.mapValues(NightlyJob::digest).sortByKey(true, PARTITIONS), progress, "save")
          .map(row -> row._1() + " " + row._2() + " of " + heading.value())
          .saveAsTextFile(arguments[1]);
    }
  }

  /** A lost or repeated row changes it, and their order does not. */
  private static String digest(Iterable<Long> numbers) {
    long count = 0;
    long sum = 0;
    for (long number : numbers) {
      count++;
      sum += number;
    }
    return count + " " + sum;
  }

  private static <K, V> JavaPairRDD<K, V> noting(
      JavaPairRDD<K, V> pairs, String progress, String part) {
    return pairs.mapPartitionsToPair(
        rows -> {
          Files.writeString(
              new File(progress, part + "-" + TaskContext.getPartitionId()).toPath(), "");
          Thread.sleep(STEP_MILLIS);
          return rows;
        },
        true);
  }
}
