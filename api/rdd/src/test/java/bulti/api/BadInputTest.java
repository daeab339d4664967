package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkDriverExecutionException;
import org.apache.spark.SparkException;
import org.apache.spark.SparkUnsupportedOperationException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Misuse gets the exception class that Spark throws, and a message that helps. */
class BadInputTest extends LocalJobs {
  private static final AtomicInteger TASKS = new AtomicInteger();

  static final class Glossary {}

  static final class Speller implements Serializable {
    final Glossary houseGlossary = new Glossary();
  }

  @Test
  void aFunctionThatCannotBeSerializedIsRefusedAtOnceWithItsChainOfFields() {
    Speller speller = new Speller();

    assertThatThrownBy(() -> numbers(2, 1).filter(n -> speller.houseGlossary != null))
        .isExactlyInstanceOf(SparkException.class)
        .hasMessageStartingWith("Task not serializable")
        .hasMessageContainingAll("Speller", "houseGlossary", "Glossary")
        .hasCauseInstanceOf(NotSerializableException.class);
  }

  @Test
  void noTaskRunsBeforeAnActionsFunctionIsRefused() {
    JavaRDD<Integer> counted = numbers(4, 2).map(n -> TASKS.incrementAndGet()).repartition(2);
    Comparator<Integer> plain = Integer::compare;
    Glossary glossary = new Glossary();
    List<ThrowingCallable> actions =
        List.of(
            () -> counted.top(1, plain),
            () -> counted.max(plain),
            () -> counted.keyBy(n -> n).sortByKey(plain),
            () -> counted.reduce((left, right) -> glossary.hashCode()),
            () -> counted.foreach(n -> TASKS.addAndGet(glossary.hashCode())),
            () ->
                assertThat(counted.foreachAsync(n -> TASKS.addAndGet(glossary.hashCode())))
                    .isNull());

    for (ThrowingCallable action : actions) {
      assertThatThrownBy(action)
          .isInstanceOf(SparkException.class)
          .hasMessageStartingWith("Task not serializable");
    }
    assertThat(TASKS).hasValue(0);
  }

  @Test
  void dataThatCannotBeSerializedIsNamed() {
    JavaRDD<Glossary> given = sc.parallelize(List.of(new Glossary()));

    assertThatThrownBy(given::count)
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll("parallelize", "Glossary");
    assertThatThrownBy(() -> numbers(1, 1).map(n -> new Glossary()).collect())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("Glossary");
    assertThatThrownBy(() -> sc.broadcast(new Glossary()))
        .isInstanceOf(NotSerializableException.class);
    assertThatThrownBy(
            () -> numbers(1, 1).aggregate(new Glossary(), (zero, n) -> zero, (left, right) -> left))
        .isInstanceOf(NotSerializableException.class);
  }

  @Test
  void aClassThatExecutorsLackIsNamed(@TempDir Path folder) throws Exception {
    String source =
        """
        import org.apache.spark.api.java.function.Function;
        public class OnlyOnTheDriver {
          public static Function<Integer, Integer> twice() { return n -> 2 * n; }
        }
        """;
    try (URLClassLoader loader = Snippets.compile(folder, source)) {
      Function<Integer, Integer> twice =
          ApiResults.typed(loader.loadClass("OnlyOnTheDriver").getMethod("twice").invoke(null));
      restart("local-cluster[1,1,512]", "spark.task.maxFailures=1");

      assertThatThrownBy(() -> numbers(2, 1).map(twice).collect())
          .isInstanceOf(SparkException.class)
          .hasMessageContaining("OnlyOnTheDriver")
          .hasMessageNotContaining("cannot assign instance of java.lang.invoke.SerializedLambda");
    }
  }

  @Test
  void aFailedJobLeadsWithTheUsersLineOfCode(@TempDir Path folder) throws Exception {
    String source =
        """
        import org.apache.spark.api.java.function.Function;
        public class Ledger implements Function<String, Integer> {
          public Integer call(String text) { return Integer.valueOf(text); }
        }
        """;
    ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = Snippets.compile(folder, source)) {
      Function<String, Integer> parse =
          ApiResults.typed(loader.loadClass("Ledger").getConstructor().newInstance());
      Thread.currentThread().setContextClassLoader(loader);
      restart("local");

      assertThatThrownBy(() -> sc.parallelize(List.of("x")).map(parse).count())
          .hasMessageStartingWith(
              "java.lang.NumberFormatException: For input string: \"x\"\n  at Ledger.call(Ledger.java:3)");
    } finally {
      Thread.currentThread().setContextClassLoader(contextLoader);
    }
  }

  @Test
  void aFailedJobsCauseIsTheUsersException() {
    assertThatThrownBy(
            () ->
                numbers(2, 1)
                    .foreach(
                        n -> {
                          throw new IOException("the ledger is out");
                        }))
        .isExactlyInstanceOf(SparkException.class)
        .hasMessageStartingWith("java.io.IOException: the ledger is out")
        .hasMessageContaining("Job aborted due to stage failure")
        .hasCauseExactlyInstanceOf(IOException.class);
  }

  @Test
  void aFunctionThatThrowsOnTheDriverIsTheCause() {
    assertThatThrownBy(() -> numbers(2, 2).reduce((left, right) -> right / left))
        .isInstanceOf(SparkDriverExecutionException.class)
        .hasCauseInstanceOf(ArithmeticException.class);
  }

  @Test
  void anRddUsedInsideATaskSaysSo() {
    JavaRDD<Integer> inner = numbers(2, 1);

    assertThatThrownBy(() -> numbers(2, 1).map(n -> inner.count()).collect())
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll(
            "lacks a SparkContext", "parallelize at LocalJobs.java", "inside a task");
    assertThatThrownBy(() -> numbers(1, 1).foreach(n -> SparkContext.getOrCreate()))
        .hasMessageContaining("not in a task");
    assertThatIllegalArgumentException().isThrownBy(() -> sc.broadcast(inner));
  }

  @Test
  void anActionWithNoAnswerSaysTheCollectionIsEmpty() {
    JavaRDD<Integer> none = numbers(0, 2);

    for (ThrowingCallable action :
        List.<ThrowingCallable>of(
            none::first,
            () -> none.reduce(Integer::sum),
            () -> none.treeReduce(Integer::sum),
            () -> none.max(Comparator.naturalOrder()),
            () -> sc.<Integer>emptyRDD().mapToDouble(n -> n).mean())) {
      assertThatThrownBy(action)
          .isInstanceOf(SparkUnsupportedOperationException.class)
          .hasMessageStartingWith("empty collection");
    }
  }

  @Test
  void argumentsOutOfRangeAreRefused() {
    JavaRDD<Integer> numbers = numbers(4, 2);
    List<ThrowingCallable> calls =
        List.of(
            () -> numbers(4, 0),
            () -> numbers.coalesce(0),
            () -> numbers.repartition(-1),
            () -> numbers.groupBy(n -> n, -1),
            () -> numbers.sample(false, 1.5),
            () -> numbers.sample(true, Double.NaN),
            () -> numbers.randomSplit(new double[] {0, 0}),
            () -> numbers.takeSample(false, -1),
            () -> numbers.treeReduce(Integer::sum, 0),
            () -> numbers.collectPartitions(new int[] {2}),
            () -> numbers.countApprox(1, 2),
            () -> numbers.countApproxDistinct(0),
            () -> numbers.pipe(" "),
            () -> numbers.mapToDouble(n -> n).histogram(new double[] {1}),
            () -> numbers.mapToDouble(n -> n).histogram(new double[] {2, 1}),
            () -> numbers.zip(numbers(4, 3)).count(),
            () -> sc.addJobTag("a,b"),
            () -> sc.setLogLevel("LOUD"),
            () -> StorageLevel.fromString("TAPE"));

    calls.forEach(call -> assertThatIllegalArgumentException().isThrownBy(call));
  }

  @Test
  void shufflingRecordsIntoNoPartitionsIsRefusedAndNotAnEmptyResult() {
    assertThatIllegalArgumentException().isThrownBy(() -> numbers(4, 2).distinct(0).collect());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> numbers(4, 2).groupBy(n -> n, 0).collect());
    assertThat(sc.emptyRDD().distinct().groupBy(each -> each).collect()).isEmpty();
  }

  @Test
  void zippingUnequalPartitionsSaysWhichIsLonger() {
    assertThatThrownBy(() -> numbers(4, 1).zip(numbers(3, 1)).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("the first has more in partition 0")
        .hasNoCause();
  }

  @Test
  void keysWithNoOrderAreNamed() {
    assertThatThrownBy(() -> numbers(4, 2).sortBy(n -> pair(n, n), true, 2))
        .isInstanceOf(ClassCastException.class)
        .hasMessageContaining("scala.Tuple2 is not Comparable");
  }

  @Test
  void anOuterJoinNeverPassesANullValueOffAsMissing() {
    JavaPairRDD<Integer, Integer> pairs = numbers(2, 1).keyBy(n -> n);

    assertThatThrownBy(() -> pairs.leftOuterJoin(pairs.mapValues(n -> null)).collect())
        .hasMessageContaining("cannot tell a null value from a missing one");
  }

  @Test
  void aPartitionerThatAnswersOutOfRangeFailsTheJob() {
    assertThatThrownBy(() -> numbers(4, 1).keyBy(n -> n).partitionBy(new Identity()).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("Identity");
  }

  private static final class Identity extends Partitioner {
    @Override
    public int numPartitions() {
      return 2;
    }

    @Override
    public int getPartition(Object key) {
      return (Integer) key;
    }
  }

  @Test
  void aSecondContextAndAStoppedOneNameWhereTheFirstWasMade() {
    JavaRDD<Integer> old = numbers(2, 1);

    assertThatThrownBy(() -> context("local"))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("LocalJobs.java");
    sc.stop();
    assertThatIllegalStateException()
        .isThrownBy(() -> numbers(1, 1))
        .withMessageContaining("LocalJobs.java");
    assertThatIllegalStateException().isThrownBy(old::count);
    restart("local");
    assertThatThrownBy(() -> numbers(2, 1).union(old))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("different SparkContexts");
  }

  @Test
  void aContextNeedsAKnownMasterAndAName() {
    sc.stop();

    assertThatThrownBy(() -> new JavaSparkContext(new SparkConf(false).setAppName("a")))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("setMaster");
    assertThatThrownBy(() -> new JavaSparkContext(new SparkConf(false).setMaster("local")))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("setAppName");
    assertThatThrownBy(() -> context("mesos"))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("yarn");
  }

  @Test
  void persistenceIsNotChangedBehindTheUsersBack() {
    JavaRDD<Integer> cached = numbers(2, 1).cache();

    assertThatThrownBy(() -> cached.persist(StorageLevel.DISK_ONLY()))
        .isInstanceOf(SparkUnsupportedOperationException.class)
        .hasMessageContaining("unpersist");
    assertThatThrownBy(cached::checkpoint)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("setCheckpointDir");
  }

  @Test
  void anUnregisteredAccumulatorIsRefused() {
    LongAccumulator loose = new LongAccumulator();

    assertThatThrownBy(() -> numbers(2, 1).foreach(n -> loose.add(1)))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("SparkContext.register");
    assertThatThrownBy(() -> numbers(2, 1).map(n -> loose.value()))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("SparkContext.register");
  }
}
