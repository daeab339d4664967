package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

/** Functions that bend the rules, as those of real programs do. */
class UnrulyCodeTest extends LocalJobs {
  private static final AtomicBoolean STALLS = new AtomicBoolean();
  private static final Semaphore STALLED = new Semaphore(0);
  private static volatile long stalledTask;

  /** Moves on in {@code hasNext} and closes at the end, as a loop over a result set does. */
  private static final class Cursor implements Iterator<Integer> {
    private int row = -1;

    @Override
    public boolean hasNext() {
      if (row == 6) {
        throw new IllegalStateException("The cursor is closed.");
      }
      return ++row < 6;
    }

    @Override
    public Integer next() {
      return row;
    }
  }

  /** The same numbers. The first attempt waits to be killed, and takes any failure for the end. */
  private static JavaRDD<Integer> forgiving(JavaRDD<Integer> parent) {
    STALLS.set(true);
    return parent.mapPartitions(
        numbers ->
            new Iterator<Integer>() {
              @Override
              public boolean hasNext() {
                if (STALLS.getAndSet(false)) {
                  stalledTask = TaskContext.get().taskAttemptId();
                  STALLED.release();
                  await(TaskContext.get()::isInterrupted);
                }
                try {
                  return numbers.hasNext();
                } catch (RuntimeException e) {
                  return false;
                }
              }

              @Override
              public Integer next() {
                return numbers.next();
              }
            });
  }

  @Test
  void aKilledTaskThatGoesOnIsTriedAgain() throws Exception {
    JavaFutureAction<List<Integer>> job = forgiving(numbers(100, 1)).collectAsync();
    STALLED.acquire();

    sc.sc().killTaskAttempt(stalledTask, false, "to try again");

    assertThat(job.get()).isEqualTo(range(100));
  }

  @Test
  void aCancelledTaskThatGoesOnLeavesNothingInTheCache() throws Exception {
    JavaRDD<Integer> cached = forgiving(numbers(100, 1)).cache();
    JavaFutureAction<Long> job = cached.countAsync();
    STALLED.acquire();

    job.cancel(false);

    assertThat(cached.count()).isEqualTo(100);
  }

  @Test
  void anIteratorThatAdvancesInHasNextLosesNoRecord() {
    JavaRDD<Integer> whole = numbers(2, 2).mapPartitions(ignored -> new Cursor());
    JavaRDD<Integer> each = numbers(2, 2).flatMap(ignored -> new Cursor());
    List<Integer> twice = List.of(0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5);

    for (JavaRDD<Integer> rows : List.of(whole, each)) {
      assertThat(rows.coalesce(1).take(20)).isEqualTo(twice);
      assertThat(rows.cache().collect()).isEqualTo(twice);
    }
  }

  /** Stands for a result that does not fit in the driver's heap. */
  record Huge() implements Serializable {
    private Object readResolve() {
      throw new OutOfMemoryError("Java heap space");
    }
  }

  @Test
  void resultsThatOutgrowTheDriversHeapFailTheJobWithTheWayOn() {
    assertThatThrownBy(() -> numbers(1, 1).map(n -> new Huge()).collect())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("spark.driver.memory")
        .hasCauseInstanceOf(OutOfMemoryError.class);
    assertThat(numbers(3, 1).count()).isEqualTo(3);
  }
}
