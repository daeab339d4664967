package bulti.integration.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Shuffle files in a NodeManager's folders, on a cluster of three hosts. */
class ShuffleFilesOnYarnTest {
  private static final int MAPS = 4;

  /** A finished shuffle that took long enough to be worth an executor's start. */
  private static JavaPairRDD<Integer, Integer> shuffled(
      JavaSparkContext context, Diary diary, int executors) {
    JavaPairRDD<Integer, Integer> sums =
        diary
            .watch(context.parallelize(Processes.upTo(MAPS), MAPS))
            .mapToPair(
                number -> {
                  Await.until("all executors work", () -> processes(diary).size() >= executors);
                  Thread.sleep(300);
                  return new Tuple2<>(0, number);
                })
            .reduceByKey(Integer::sum, 1);
    sums.count();
    return sums;
  }

  private static List<Long> processes(Diary diary) throws Exception {
    return diary.computed().stream().map(Diary.Entry::process).distinct().toList();
  }

  /** Kills its only executor between two readings of a shuffle. */
  public static final class Kill {
    public static void main(String[] arguments) throws Exception {
      Diary diary = new Diary(arguments[0]);
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        JavaPairRDD<Integer, Integer> sums = shuffled(context, diary, 1);
        ProcessHandle.of(processes(diary).get(0)).orElseThrow().destroyForcibly();
        System.out.println(sums.values().collect());
      }
    }
  }

  /** Reads a shuffle again when one of its four executors has been given back. */
  public static final class Shrink {
    public static void main(String[] arguments) throws Exception {
      Diary diary = new Diary(arguments[0]);
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        JavaPairRDD<Integer, Integer> sums = shuffled(context, diary, MAPS);
        Await.until(
            "an executor that ran a map task has ended",
            () -> processes(diary).stream().anyMatch(pid -> ProcessHandle.of(pid).isEmpty()));
        System.out.println(sums.values().collect());
      }
    }
  }

  @Test
  void theReplacementOfAHostsOnlyExecutorStartsThereAndServesItsFiles(@TempDir Path notes)
      throws Exception {
    Run run = Submit.onYarn("client").flags("--num-executors", 1).run(Kill.class, notes);

    assertThat(run.succeeded().stdout()).isEqualTo("[6]\n");
    assertThat(new Diary(notes).computed()).hasSize(MAPS);
  }

  @Test
  @Tag("slow")
  void dynamicAllocationGivesBackAnExecutorWhoseFilesAreStillNeeded(@TempDir Path notes)
      throws Exception {
    Run run =
        Submit.onYarn("client")
            .conf("spark.dynamicAllocation.enabled", true)
            .conf("spark.dynamicAllocation.initialExecutors", MAPS)
            .conf("spark.dynamicAllocation.executorIdleTimeout", "5s")
            .run(Shrink.class, notes);

    assertThat(run.succeeded().stdout()).isEqualTo("[6]\n");
    assertThat(new Diary(notes).computed()).hasSize(MAPS);
  }
}
