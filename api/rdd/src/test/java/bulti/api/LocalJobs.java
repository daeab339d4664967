package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.driver.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import scala.Tuple2;

/** Gives each test a context of its own, on two threads unless it restarts it with others. */
abstract class LocalJobs {
  static final String KRYO = "spark.serializer=org.apache.spark.serializer.KryoSerializer";
  static final String TINY_BUDGET = "spark.bulti.memory.budget=256k";

  JavaSparkContext sc;

  @BeforeEach
  void start() {
    sc = context("local[2]");
  }

  @AfterEach
  void stop() {
    sc.stop();
  }

  /** Each setting is written as {@code key=value}. */
  static JavaSparkContext context(String master, String... settings) {
    SparkConf conf = new SparkConf(false).setMaster(master).setAppName("test");
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      conf.set(parts[0], parts[1]);
    }
    return new JavaSparkContext(conf);
  }

  void restart(String master, String... settings) {
    sc.stop();
    sc = context(master, settings);
  }

  /** The numbers from 0 up to but excluding {@code count}. */
  JavaRDD<Integer> numbers(int count, int partitions) {
    return sc.parallelize(range(count), partitions);
  }

  static List<Integer> range(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  static <K, V> Tuple2<K, V> pair(K key, V value) {
    return new Tuple2<>(key, value);
  }

  static <T> List<T> list(Iterable<T> items) {
    List<T> list = new ArrayList<>();
    items.forEach(list::add);
    return list;
  }

  /** Adds up what tasks spill from now on. The sum is whole once the context has stopped. */
  static AtomicLong watchSpills(JavaSparkContext context) {
    AtomicLong spilled = new AtomicLong();
    context
        .sc()
        .running()
        .engine()
        .listeners()
        .add(
            event -> {
              if (event instanceof Event.TaskEnded ended) {
                spilled.addAndGet(ended.metrics().spilledBytes);
              }
            });
    return spilled;
  }

  static void await(java.util.function.BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
      java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
    }
  }
}
