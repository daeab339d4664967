package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.ui.finding.Finding.Kind;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.broadcast.Broadcast;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Each test runs a job that must give the finding, and the same job with the advice followed. */
@Timeout(240)
class FindingsTest {
  private static final String HERE = "FindingsTest.java:";

  private static int slowly(int number) throws InterruptedException {
    Thread.sleep(300);
    return number;
  }

  @Test
  void skewNamesTheShuffleAndItsHeaviestKeyOnThePageAlone(@TempDir Path logs) throws Exception {
    try (Watched run =
        new Watched(
            "local[2]", "spark.eventLog.enabled", "true", "spark.eventLog.dir", logs.toString())) {
      JavaRDD<Integer> numbers = run.numbers(500_000, 4);
      numbers.groupBy(n -> "key " + n % 1000, 4).count();
      assertThat(run.findings(Kind.SKEW)).isEmpty();

      numbers.groupBy(n -> n % 5 > 0 ? "<hot>" : "key " + n % 1000, 4).count();
      assertThat(run.findings(Kind.SKEW))
          .singleElement()
          .asString()
          .contains("groupBy " + HERE, "&lt;hot&gt; (400,000 records)", "reduceByKey");
      assertThat(
              run.findingsOf(
                  Kind.SKEW,
                  () ->
                      numbers
                          .mapToPair(n -> new Tuple2<>(n % 5 > 0 ? "<hot>" : "key " + n % 1000, n))
                          .reduceByKey(Integer::sum, 4)
                          .count()))
          .isEmpty();
      for (JsonNode stage : run.rest("stages")) {
        assertThat(run.rest("stages/" + stage.get("stageId")).toString()).doesNotContain("<hot>");
      }
    }
    assertThat(logs.toFile().listFiles()[0])
        .content()
        .contains("SparkListenerTaskEnd")
        .doesNotContain("<hot>");
  }

  private static JavaPairRDD<Integer, Long> orders(Watched run, int heavyKey) {
    return run.numbers(600_000, 4)
        .mapToPair(n -> new Tuple2<>(n % 10 > 0 ? heavyKey : n, (long) n));
  }

  private static JavaPairRDD<Integer, Integer> refunds(Watched run) {
    return run.numbers(1000, 2).mapToPair(n -> new Tuple2<>(n, 1)).reduceByKey(Integer::sum, 4);
  }

  @Test
  void aSkewedJoinIsBlamedAndNotTheReductionBesideIt() throws Exception {
    try (Watched run = new Watched("local[2]", "spark.bulti.memory.budget", "8m")) {
      assertThat(run.findingsOf(Kind.SKEW, () -> orders(run, 7).join(refunds(run)).count()))
          .singleElement()
          .asString()
          .contains("join " + HERE, "7 (540,001 records)", "Broadcast")
          .doesNotContain("reduceByKey");
      assertThat(run.findings(Kind.SPILL))
          .anySatisfy(found -> assertThat(found).contains("join " + HERE, "Mend the skew"))
          .noneMatch(found -> found.contains("reduceByKey"));

      Broadcast<Map<Integer, Integer>> small =
          run.context.broadcast(new HashMap<>(refunds(run).collectAsMap()));
      Runnable lookUp =
          () -> orders(run, 7).map(order -> small.value().getOrDefault(order._1(), 0)).count();
      assertThat(run.findingsOf(Kind.SKEW, lookUp)).isEmpty();
      assertThat(run.findingsOf(Kind.SPILL, lookUp)).isEmpty();
    }
  }

  @Test
  void aJoinOfACachedSideShowsItsOwnKeyInEachJob() throws Exception {
    try (Watched run = new Watched("local[2]")) {
      for (int heavyKey : List.of(7, 8)) {
        JavaPairRDD<Integer, Long> cached =
            orders(run, heavyKey).partitionBy(new HashPartitioner(4)).cache();
        assertThat(run.findingsOf(Kind.SKEW, cached::count))
            .singleElement()
            .asString()
            .contains("partitionBy " + HERE, "partitioner");
        assertThat(run.findingsOf(Kind.SKEW, () -> cached.join(refunds(run)).count()))
            .singleElement()
            .asString()
            .contains("join " + HERE, heavyKey + " (540,001 records)");
      }
    }
  }

  @Test
  void onlyTheCostlyPartThatIsSharedIsWorthCaching() throws Exception {
    try (Watched run = new Watched("local[2]")) {
      JavaRDD<Integer> cheap = run.numbers(4, 2).filter(n -> n % 2 == 0);
      cheap.map(FindingsTest::slowly).count();
      cheap.map(FindingsTest::slowly).count();
      assertThat(run.findings(Kind.RECOMPUTATION)).isEmpty();

      JavaRDD<Integer> costly = run.numbers(4, 2).map(FindingsTest::slowly);
      assertThat(run.findingsOf(Kind.RECOMPUTATION, () -> costly.sortBy(n -> -n, true, 2).count()))
          .singleElement()
          .asString()
          .contains("map " + HERE, "cache()")
          .doesNotContain("sortBy");
      costly.cache();
      assertThat(run.findingsOf(Kind.RECOMPUTATION, () -> costly.sortBy(n -> -n, true, 2).count()))
          .isEmpty();
    }
  }

  @Test
  void spillingIsFoundWhenMemoryRunsOut() throws Exception {
    try (Watched run = new Watched("local[2]", "spark.bulti.memory.budget", "8m")) {
      run.numbers(100, 2).groupBy(n -> n, 2).count();
      assertThat(run.findings(Kind.SPILL)).isEmpty();

      run.numbers(200_000, 2).groupBy(n -> "a long key ".repeat(10) + n, 2).count();
      assertThat(run.findings(Kind.SPILL))
          .isNotEmpty()
          .first()
          .asString()
          .contains(HERE, "to disk", "more than 2 partitions");
      assertThat(
              run.findingsOf(
                  Kind.SPILL,
                  () ->
                      run.numbers(200_000, 2)
                          .groupBy(n -> "a long key ".repeat(10) + n, 64)
                          .count()))
          .isEmpty();
    }
  }

  @Test
  void uncachedRddThatIsUsedTwiceIsFound() throws Exception {
    try (Watched run = new Watched("local[2]")) {
      JavaRDD<Integer> cached = run.numbers(2, 2).map(FindingsTest::slowly).cache();
      cached.count();
      cached.map(FindingsTest::slowly).count();
      assertThat(run.findings(Kind.RECOMPUTATION)).isEmpty();

      JavaRDD<Integer> shared = run.numbers(2, 2).map(FindingsTest::slowly);
      shared.count();
      shared.filter(n -> n > 0).count();
      assertThat(run.findings(Kind.RECOMPUTATION))
          .singleElement()
          .asString()
          .contains("map " + HERE, "cache()");
    }
  }

  @Test
  void cacheThatDoesNotFitIsFound() throws Exception {
    try (Watched run = new Watched("local[2]", "spark.bulti.memory.budget", "8m")) {
      run.numbers(100, 4).map(n -> new byte[1000]).cache().count();
      assertThat(run.findings(Kind.EVICTION)).isEmpty();

      run.numbers(20_000, 4).map(n -> new byte[1000]).cache().count();
      assertThat(run.findings(Kind.EVICTION))
          .isNotEmpty()
          .first()
          .asString()
          .contains("map " + HERE, "no room", "raise the heap");
    }
    try (Watched run = new Watched("local[2]", "spark.bulti.memory.budget", "80m")) {
      run.numbers(20_000, 4).map(n -> new byte[1000]).cache().count();
      assertThat(run.findings(Kind.EVICTION)).isEmpty();
    }
  }

  @Test
  void stageThatLeavesCoresIdleIsFound() throws Exception {
    try (Watched run = new Watched("local[4]")) {
      run.numbers(16, 4).map(FindingsTest::slowly).count();
      assertThat(run.findings(Kind.FEW_PARTITIONS)).isEmpty();

      run.numbers(4, 1).map(FindingsTest::slowly).count();
      assertThat(run.findings(Kind.FEW_PARTITIONS))
          .anySatisfy(found -> assertThat(found).contains("parallelize", "at least 4 partitions"));
    }
  }

  @Test
  void timeLostToGarbageCollectionIsFound() throws Exception {
    try (Watched run = new Watched("local[1]")) {
      // What the JVM spent before the job is not the job's.
      collectGarbageFor(1100);
      run.numbers(4, 1).map(FindingsTest::slowly).count();
      assertThat(run.findings(Kind.GARBAGE_COLLECTION)).isEmpty();

      run.numbers(1, 1).foreach(n -> collectGarbageFor(1300));
      assertThat(run.findings(Kind.GARBAGE_COLLECTION))
          .singleElement()
          .asString()
          .contains("foreach " + HERE);
    }
  }

  @Test
  @Tag("slow")
  @SuppressWarnings("JdkObsolete") // Its many small nodes are what the collector has to walk.
  void aSerializedCacheEndsTheTimeLostToGarbageCollection() throws Exception {
    try (Watched run = new Watched("local[1]")) {
      JavaRDD<LinkedList<Integer>> baskets =
          run.numbers(5000, 1).map(n -> new LinkedList<>(Collections.nCopies(1000, 1)));
      baskets.cache().count();
      int collections = run.numbers(1, 1).map(n -> collectGarbageFor(1100)).first();
      assertThat(run.findings(Kind.GARBAGE_COLLECTION))
          .anySatisfy(found -> assertThat(found).contains("first " + HERE, "MEMORY_ONLY_SER"));

      baskets.unpersist(true).persist(StorageLevels.MEMORY_ONLY_SER).count();
      Runnable asManyCollections = () -> run.numbers(collections, 1).foreach(n -> System.gc());
      assertThat(run.findingsOf(Kind.GARBAGE_COLLECTION, asManyCollections)).isEmpty();
    }
  }

  @Test
  @Tag("slow")
  void aHungTaskIsFoundAtItsLineUntilTheCallHasATimeLimit() throws Exception {
    try (Watched run = new Watched("local[2]")) {
      JavaFutureAction<Void> hung = run.numbers(1, 1).foreachAsync(n -> new Semaphore(0).acquire());
      while (run.findings(Kind.HANG).isEmpty()) {
        Thread.sleep(500);
      }
      assertThat(run.findings(Kind.HANG))
          .singleElement()
          .asString()
          .contains("has waited at", HERE, "time limit");
      hung.cancel(true);

      JavaRDD<Boolean> limited =
          run.numbers(1, 1).map(n -> new Semaphore(0).tryAcquire(1, TimeUnit.SECONDS));
      assertThat(run.findingsOf(Kind.HANG, limited::count)).isEmpty();
    }
  }

  /** Returns how many collections that took. */
  private static int collectGarbageFor(long millis) {
    int collections = 0;
    for (long start = collectionMillis(); collectionMillis() - start < millis; collections++) {
      System.gc();
    }
    return collections;
  }

  private static long collectionMillis() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }

  /** Reads a local file, and says that its blocks are on the hosts that a property names. */
  public static final class Placed extends TextInputFormat {
    @Override
    public InputSplit[] getSplits(JobConf job, int count) throws IOException {
      String[] hosts = job.getStrings("placed.host");
      return Stream.of(super.getSplits(job, count))
          .map(FileSplit.class::cast)
          .map(split -> new FileSplit(split.getPath(), split.getStart(), split.getLength(), hosts))
          .toArray(InputSplit[]::new);
    }
  }

  @Test
  void tasksAwayFromTheirInputAreFound(@TempDir Path folder) throws Exception {
    String file = Files.writeString(folder.resolve("lines"), "a line\n".repeat(800)).toString();
    try (Watched run = new Watched("local-cluster[1,1,512]")) {
      JavaRDD<Integer> cached = run.numbers(8, 8).cache();
      cached.count();
      cached.count();
      assertThat(run.findings(Kind.POOR_LOCALITY)).isEmpty();

      run.context.hadoopConfiguration().set("placed.host", "127.0.0.9");
      run.context.hadoopFile(file, Placed.class, LongWritable.class, Text.class, 8).count();
      assertThat(run.findings(Kind.POOR_LOCALITY))
          .singleElement()
          .asString()
          .contains("hadoopFile " + HERE, "8 of 8 tasks", "more replicas");

      String executor = run.rest("executors").findValuesAsText("hostPort").get(0).split(":")[0];
      run.context.hadoopConfiguration().set("placed.host", "127.0.0.9," + executor);
      Runnable read =
          run.context.hadoopFile(file, Placed.class, LongWritable.class, Text.class, 8)::count;
      assertThat(run.findingsOf(Kind.POOR_LOCALITY, read)).isEmpty();
    }
  }
}
