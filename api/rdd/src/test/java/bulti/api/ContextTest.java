package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import bulti.driver.broadcast.BroadcastManager;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.SparkFiles;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkStatusTracker;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextTest extends LocalJobs {
  private static final List<String> HEARD = Collections.synchronizedList(new ArrayList<>());

  @Test
  void settingsAreReadWithTheirUnits() {
    SparkConf conf =
        new SparkConf(false)
            .set("size", "2g")
            .set("bare", "2048")
            .set("time", "2min")
            .set("flag", " TRUE ");

    assertThat(
            List.of(
                conf.getSizeAsMb("size"),
                conf.getSizeAsKb("bare"),
                conf.getSizeAsBytes("none", 7),
                conf.getTimeAsSeconds("time"),
                conf.getTimeAsMs("bare")))
        .containsExactly(2_048L, 2_048L, 7L, 120L, 2_048L);
    assertThat(conf.getBoolean("flag", false)).isTrue();
    assertThatThrownBy(() -> conf.getInt("size", 0))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContaining("size");
    assertThatThrownBy(() -> conf.get("none")).isInstanceOf(NoSuchElementException.class);
  }

  @Test
  void aConfsDebugStringHidesSecrets() {
    assertThat(
            new SparkConf(false)
                .set("spark.db.password", "hunter2")
                .setAppName("a")
                .toDebugString())
        .isEqualTo("spark.app.name=a\nspark.db.password=*********(redacted)");
  }

  @Test
  void aContextKeepsACopyOfItsSettings() {
    sc.getConf().setAppName("changed");

    assertThat(sc.appName()).isEqualTo("test");
    assertThat(sc.getConf().getAppId()).isEqualTo(sc.sc().applicationId());
    assertThat(SparkContext.getOrCreate()).isSameAs(sc.sc());
    assertThat(
            numbers(1, 1)
                .map(
                    n ->
                        SparkEnv.get().executorId()
                            + " "
                            + SparkEnv.get().conf().get("spark.app.name"))
                .first())
        .isEqualTo("driver test");
  }

  @Test
  void localPropertiesReachTasksAndChildThreadsButNotParents() throws Exception {
    sc.setLocalProperty("owner", "parent");
    FutureTask<String> child =
        new FutureTask<>(
            () -> {
              sc.setLocalProperty("owner", sc.getLocalProperty("owner") + "'s child");
              return numbers(1, 1).map(n -> TaskContext.get().getLocalProperty("owner")).first();
            });
    new Thread(child).start();

    assertThat(child.get()).isEqualTo("parent's child");
    assertThat(sc.getLocalProperty("owner")).isEqualTo("parent");
  }

  @Test
  void jobsRunFromSeveralThreads() {
    JavaRDD<Integer> shared = numbers(100, 4).repartition(3).cache();

    assertThat(
            IntStream.rangeClosed(1, 16)
                .mapToObj(
                    step ->
                        CompletableFuture.supplyAsync(
                            () -> shared.map(n -> n * step).reduce(Integer::sum) / step,
                            work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join))
        .containsOnly(4_950);
  }

  @Test
  void taskListenersRunLatestFirstAndFailureBeforeCompletion() {
    assertThatThrownBy(
            () ->
                numbers(1, 1)
                    .foreach(
                        n -> {
                          TaskContext task = TaskContext.get();
                          task.addTaskCompletionListener(
                              (TaskCompletionListener)
                                  ended -> HEARD.add("first " + ended.isFailed()));
                          task.addTaskCompletionListener(
                              (TaskCompletionListener)
                                  ended -> HEARD.add("second " + ended.isCompleted()));
                          task.addTaskFailureListener(
                              (TaskFailureListener)
                                  (failed, cause) -> HEARD.add(cause.getMessage()));
                          throw new IllegalStateException("broken");
                        }))
        .hasCauseInstanceOf(IllegalStateException.class);

    assertThat(HEARD).containsExactly("broken", "second true", "first true");
    assertThat(TaskContext.get()).isNull();
  }

  @Test
  void aLineageNamesEachCallSiteAndIndentsShuffles() {
    JavaPairRDD<Integer, Integer> sums =
        numbers(4, 2).keyBy(n -> n).reduceByKey(Integer::sum, 3).setName("sums").cache();

    assertThat(sums.values().toDebugString().replaceAll(":\\d+", ""))
        .isEqualTo(
            """
        (3) MapPartitionsRDD[3] at values at ContextTest.java []
         |  sums ShuffledRDD[2] at reduceByKey at ContextTest.java [Memory Deserialized 1x Replicated]
         +-(2) MapPartitionsRDD[1] at keyBy at ContextTest.java []
            |  ParallelCollectionRDD[0] at parallelize at LocalJobs.java []\
        """);
  }

  @Test
  void theStatusTrackerKnowsFinishedJobs() {
    sc.setCallSite("the nightly count");
    numbers(4, 2).repartition(3).count();
    JavaSparkStatusTracker tracker = sc.statusTracker();

    SparkJobInfo job = tracker.getJobInfo(tracker.getJobIdsForGroup(null)[0]);

    assertThat(job.status()).isEqualTo(JobExecutionStatus.SUCCEEDED);
    assertThat(IntStream.of(job.stageIds()).map(id -> tracker.getStageInfo(id).numCompletedTasks()))
        .containsExactlyInAnyOrder(2, 3);
    assertThat(tracker.getStageInfo(job.stageIds()[0]).name()).isEqualTo("the nightly count");
    assertThat(tracker.getJobInfo(99)).isNull();
    assertThat(tracker.getExecutorInfos()).hasSize(1);
    assertThat(sc.sc().getExecutorMemoryStatus().size()).isEqualTo(1);
  }

  @Test
  void everyStorageLevelComputesOnce() {
    for (String name :
        "MEMORY_ONLY MEMORY_ONLY_SER_2 MEMORY_AND_DISK MEMORY_AND_DISK_SER DISK_ONLY OFF_HEAP"
            .split(" ")) {
      LongAccumulator computed = sc.sc().longAccumulator();
      JavaRDD<Integer> kept =
          numbers(10, 2)
              .map(
                  n -> {
                    computed.add(1);
                    return n;
                  })
              .persist(StorageLevel.fromString(name));

      assertThat(kept.collect()).isEqualTo(kept.collect());
      assertThat(computed.value()).isEqualTo(10);
      assertThat(sc.getPersistentRDDs().get(kept.id()).getStorageLevel())
          .isSameAs(StorageLevel.fromString(name));
      assertThat(sc.sc().getRDDStorageInfo())
          .singleElement()
          .matches(info -> info.id() == kept.id() && info.numCachedPartitions() == 2);
      assertThat(kept.unpersist(true).count() + computed.value()).isEqualTo(30);
    }
  }

  @Test
  void aLocalCheckpointCutsTheLineage() {
    JavaRDD<Integer> doubled = numbers(4, 2).map(n -> 2 * n);
    doubled.rdd().localCheckpoint();

    assertThat(doubled.cache().collect()).containsExactly(0, 2, 4, 6);
    assertThat(doubled.isCheckpointed()).isTrue();
    assertThat(doubled.getCheckpointFile().isPresent()).isFalse();
    assertThat(doubled.toDebugString()).hasLineCount(1);
  }

  @Test
  void sharedVariablesAndFilesWorkOnThreadsThatATaskStarts(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("note.txt"), "note");
    for (String master : List.of("local[2]", "local-cluster[1,2,512]")) {
      restart(master);
      sc.addFile(file.toString());
      Broadcast<List<String>> words = sc.broadcast(List.of("zero ", "one "));
      CollectionAccumulator<Integer> seen = sc.sc().collectionAccumulator("seen");

      JavaRDD<String> read =
          numbers(2, 2)
              .map(
                  n -> {
                    FutureTask<String> helper =
                        new FutureTask<>(
                            () -> {
                              seen.add(n);
                              return words.value().get(n)
                                  + Files.readString(Path.of(SparkFiles.get("note.txt")));
                            });
                    new Thread(helper).start();
                    return helper.get();
                  });

      assertThat(read.collect()).containsExactly("zero note", "one note");
      assertThat(seen.value()).containsExactlyInAnyOrder(0, 1);
      words.unpersist(true);
      assertThat(read.count()).isEqualTo(2);
      words.destroy(true);
      assertThatThrownBy(read::count)
          .isInstanceOf(SparkException.class)
          .hasMessageContaining("destroyed");
    }
  }

  @Test
  void anAccumulatorInSeveralFunctionsOfAStageCountsThemAll() {
    DoubleAccumulator total = sc.sc().doubleAccumulator("total");

    numbers(4, 2)
        .map(
            n -> {
              total.add(0.5);
              return n;
            })
        .foreach(n -> total.add(n.doubleValue()));

    assertThat(List.of(total.value(), total.avg())).containsExactly(8.0, 1.0);
    assertThat(total)
        .hasToString("DoubleAccumulator(id: " + total.id() + ", name: Some(total), value: 8.0)");
  }

  @Test
  void theSettingsSayWhichApplicationAndProcessThisIs() {
    SparkConf conf = sc.getConf();
    assertThat(conf.get("spark.driver.host")).isEqualTo("localhost");
    assertThat(conf.get("spark.executor.id")).isEqualTo("driver");
    assertThat(conf.getLong("spark.app.startTime", 0)).isEqualTo(sc.startTime());

    restart("local-cluster[1,1,256]");
    SparkConf executors = numbers(1, 1).map(n -> SparkEnv.get().conf()).first();
    assertThat(executors.getAppId()).isEqualTo(sc.sc().applicationId());
    assertThat(executors.get("spark.executor.id")).isEqualTo("0");
    assertThat(executors.get("spark.driver.host")).isEqualTo(sc.getConf().get("spark.driver.host"));
  }

  @Test
  void aLocalCheckpointOfCachedPartitionsOutlastsTheirEviction() {
    restart("local[1]", "spark.bulti.memory.budget=4m");
    JavaRDD<byte[]> kept = numbers(20, 2).map(n -> new byte[100_000]).cache();
    kept.count();
    kept.rdd().localCheckpoint();
    kept.count();

    numbers(35, 5).map(n -> new byte[100_000]).cache().count();

    assertThat(kept.count()).isEqualTo(20);
  }

  /** Adds up numbers, each times a broadcast factor. */
  record Scaled(Broadcast<Integer> factor, int sum) implements Serializable {
    Scaled plus(int number) {
      return new Scaled(factor, sum + number * factor.value());
    }
  }

  @Test
  void aBroadcastLastsWhileOnlyAnElementOrAZeroHoldsIt() {
    JavaRDD<Integer> elements =
        sc.parallelize(List.of(new Scaled(sc.broadcast(2), 0))).map(each -> each.plus(5).sum());
    JavaRDD<Integer> sums =
        numbers(4, 1)
            .keyBy(n -> 0)
            .aggregateByKey(new Scaled(sc.broadcast(3), 0), Scaled::plus, (one, other) -> one)
            .map(pair -> pair._2().sum());
    long dropped = sc.broadcast(0).id();
    BroadcastManager broadcastManager = sc.sc().running().engine().broadcastManager();

    await(
        () -> {
          System.gc();
          return catchThrowable(() -> broadcastManager.broadcastValue(dropped)) != null;
        });

    assertThat(elements.collect()).containsExactly(10);
    assertThat(sums.collect()).containsExactly(18);
  }
}
