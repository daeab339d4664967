package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

/** What the driver lets go of, and what it never asks for. */
class DriverMemoryTest extends LocalJobs {
  private static final AtomicInteger ARRIVED = new AtomicInteger();
  private static final AtomicInteger FINISHED = new AtomicInteger();

  /** Counts its copies that reach the driver. */
  private record Partial(String partitions) implements Serializable {
    Partial {
      if (TaskContext.get() == null && partitions.length() == 1) {
        ARRIVED.incrementAndGet();
      }
    }
  }

  @Test
  void partialResultsAreDecodedOneAtATimeAndInOrderBehindASlowPartition() {
    FINISHED.set(0);
    ARRIVED.set(0);
    JavaRDD<Partial> digits =
        numbers(10, 10)
            .map(
                digit -> {
                  await(() -> digit > 0 || FINISHED.get() == 9);
                  FINISHED.incrementAndGet();
                  return new Partial(digit.toString());
                });

    Partial all =
        digits.reduce(
            (first, second) -> {
              assertThat(ARRIVED).hasValue(first.partitions.length() + 1);
              return new Partial(first.partitions + second.partitions);
            });

    assertThat(all.partitions).isEqualTo("0123456789");
  }

  @Test
  void aSortsSampleIsNoResult() {
    restart("local[2]", "spark.driver.maxResultSize=10k");

    long sorted = numbers(2000, 2).sortBy(n -> "x".repeat(100) + n, true, 4).count();

    assertThat(sorted).isEqualTo(2000);
  }

  /** A key that counts its copies that reach the driver. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Heavy(int number, byte[] padding) implements Serializable, Comparable<Heavy> {
    Heavy {
      if (TaskContext.get() == null) {
        ARRIVED.incrementAndGet();
      }
    }

    @Override
    public int compareTo(Heavy other) {
      return Integer.compare(number, other.number);
    }
  }

  @Test
  void aSampleOfLargeKeysIsSmallerAndStillEven() {
    ARRIVED.set(0);

    var sorted = numbers(1500, 2).sortBy(n -> new Heavy(n, new byte[64 << 10]), true, 4);

    assertThat(ARRIVED.get()).isBetween(400, 520);
    assertThat(sorted.glom().map(List::size).collect())
        .hasSize(4)
        .allSatisfy(size -> assertThat(size).isBetween(280, 470));
  }

  @Test
  void everNewChainsOfTheSameFunctionsLeaveNoClassesBehind() {
    Random random = new Random(1);
    int warm = classesAfter(20, random);

    assertThat(classesAfter(40, random) - warm).isLessThan(100);
  }

  private int classesAfter(int jobs, Random random) {
    for (int job = 0; job < jobs; job++) {
      JavaRDD<Integer> rows = numbers(1, 1);
      for (int step = 0; step < 12; step++) {
        rows =
            switch (random.nextInt(3)) {
              case 0 -> rows.map(n -> n + 1);
              case 1 -> rows.map(n -> -n);
              default -> rows.filter(n -> true);
            };
      }
      rows.count();
    }
    System.gc();
    return ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
  }
}
