package bulti.integration.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Jobs that fail, are cancelled, are skewed and hang. It ends only when it is killed. */
public final class Mishaps {
  static final String DESCRIPTION = "Count tokens per document";
  private static final CountDownLatch ALL_RUNNING = new CountDownLatch(32);

  private Mishaps() {}

  public static void main(String[] arguments) throws Exception {
    JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("Mishaps"));
    hangBehindAReusedShuffle(context);
    failAmongOthers(context);
    cancel(context);
    for (String key : List.of("first-key", "second-key")) {
      context.setJobDescription("Skew on " + key.length());
      numbers(context, 300_000, 4).groupBy(n -> n % 10 > 0 ? key : "key " + n, 4).count();
    }
    context.setJobDescription(DESCRIPTION);
    JavaRDD<Integer> dropped = numbers(context, 4, 2).setName("dropped").cache();
    JavaRDD<Integer> kept = numbers(context, 4, 2).setName("kept").cache();
    dropped.union(kept).count();
    dropped.unpersist();
    Files.writeString(Path.of(arguments[0]), context.sc().uiWebUrl().get());
    new CountDownLatch(1).await();
    // Its use here keeps it from being collected, and so unpersisted, before.
    kept.unpersist();
  }

  private static JavaRDD<Integer> numbers(JavaSparkContext context, int count, int partitions) {
    return context.parallelize(IntStream.range(0, count).boxed().toList(), partitions);
  }

  private static void hangBehindAReusedShuffle(JavaSparkContext context) {
    LongAccumulator seen = context.sc().longAccumulator("seen");
    JavaPairRDD<Integer, Integer> sums =
        numbers(context, 200, 200)
            .mapToPair(n -> new Tuple2<>(n % 3, n))
            .reduceByKey(Integer::sum, 3);
    sums.count();
    context.setJobDescription("Hanging");
    JavaFutureAction<Long> unused =
        sums.keys()
            .map(
                key -> {
                  seen.add(10);
                  return key == 2 ? waitForEver() : key;
                })
            .repartition(3)
            .countAsync();
  }

  private static int waitForEver() throws InterruptedException {
    new CountDownLatch(1).await();
    return 0;
  }

  private static int untilKilled() throws InterruptedException {
    while (!TaskContext.get().isInterrupted()) {
      Thread.sleep(20);
    }
    return 0;
  }

  private static int throwAtLength() throws InterruptedException {
    ALL_RUNNING.await();
    throw new IllegalStateException("A bad row: " + "x".repeat(30_000));
  }

  private static void failAmongOthers(JavaSparkContext context) {
    context.setJobDescription("Failing");
    try {
      numbers(context, 32, 32)
          .map(
              n -> {
                ALL_RUNNING.countDown();
                return n == 17 ? throwAtLength() : untilKilled();
              })
          .count();
    } catch (Exception expected) {
      // The pages show it.
    }
  }

  private static void cancel(JavaSparkContext context) throws InterruptedException {
    context.setJobGroup("called off", "Called off");
    JavaFutureAction<Long> count = numbers(context, 1, 1).map(n -> untilKilled()).countAsync();
    while (context.statusTracker().getJobIdsForGroup("called off").length == 0) {
      Thread.sleep(10);
    }
    count.cancel(true);
    context.clearJobGroup();
  }
}
