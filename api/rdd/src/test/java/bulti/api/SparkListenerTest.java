package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.function.Rethrow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerBlockUpdated;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.jdk.javaapi.CollectionConverters;

public class SparkListenerTest extends LocalJobs {
  private static final List<String> STARTS = new CopyOnWriteArrayList<>();
  private static final CompletableFuture<Boolean> TASK_STARTED = new CompletableFuture<>();
  private static final CompletableFuture<Boolean> TASK_MAY_END = new CompletableFuture<>();

  @Test
  void stagesSumTheMetricsOfTheirTasks(@TempDir Path folder) {
    Recorder heard = listen(event -> {});
    numbers(100, 2)
        .mapToPair(n -> pair(n % 5, n))
        .reduceByKey(Integer::sum, 3)
        .saveAsTextFile(folder + "/out");
    List<Long> seenByTasks =
        sc.textFile(folder + "/out", 1)
            .map(line -> TaskContext.get().taskMetrics().inputMetrics().recordsRead())
            .collect();
    sc.stop();

    List<TaskMetrics> stages =
        heard.all(SparkListenerStageCompleted.class).stream()
            .map(end -> end.stageInfo().taskMetrics())
            .toList();
    assertThat(stages.get(0).shuffleWriteMetrics().recordsWritten()).isEqualTo(10);
    assertThat(stages.get(0).executorCpuTime()).isPositive();
    assertThat(stages.get(1).shuffleReadMetrics().totalBlocksFetched()).isEqualTo(6);
    assertThat(stages.get(1).shuffleReadMetrics().totalBytesRead())
        .isEqualTo(stages.get(0).shuffleWriteMetrics().bytesWritten());
    assertThat(stages.get(1).outputMetrics().recordsWritten()).isEqualTo(5);
    assertThat(stages.get(2).inputMetrics().recordsRead()).isEqualTo(5);
    assertThat(seenByTasks).hasSize(5).allMatch(read -> read > 0);
    assertThat(heard.events).last().isInstanceOf(SparkListenerApplicationEnd.class);
  }

  @Test
  void anObjectFileCountsRecordsAndNotTheirBatches(@TempDir Path folder) {
    Recorder heard = listen(event -> {});
    numbers(25, 2).saveAsObjectFile(folder + "/out");
    sc.stop();

    assertThat(heard.all(SparkListenerStageCompleted.class))
        .extracting(end -> end.stageInfo().taskMetrics().outputMetrics().recordsWritten())
        .containsExactly(25L);
  }

  @Test
  void accumulatorsArriveAsObjectsAndAddUpAcrossStages() {
    Recorder heard = listen(event -> {});
    LongAccumulator rows = sc.sc().longAccumulator("rows");
    numbers(6, 2).foreach(n -> rows.add(1));
    numbers(4, 1).foreach(n -> rows.add(1));
    sc.stop();

    AccumulableInfo last =
        CollectionConverters.asJava(
                heard.all(SparkListenerTaskEnd.class).get(2).taskInfo().accumulables())
            .get(0);
    assertThat(List.of(last.name().get(), last.update().get(), last.value().get()))
        .containsExactly("rows", 4L, 10L);
    assertThat(heard.all(SparkListenerStageCompleted.class))
        .extracting(end -> end.stageInfo().accumulables().apply(rows.id()).value().get())
        .containsExactly(6L, 10L);
  }

  @Test
  void aFailureCarriesItsException() {
    Recorder heard = listen(event -> {});
    assertThatThrownBy(() -> numbers(1, 1).map(n -> 1 / n).count())
        .isInstanceOf(SparkException.class);
    sc.stop();

    SparkListenerTaskEnd task = heard.all(SparkListenerTaskEnd.class).get(0);
    assertThat(((ExceptionFailure) task.reason()).exception().get())
        .isInstanceOf(ArithmeticException.class);
    assertThat(task.taskInfo().status()).isEqualTo("FAILED");
    assertThat(heard.all(SparkListenerJobEnd.class).get(0).jobResult())
        .isInstanceOf(JobFailed.class);
  }

  @Test
  void aSlowOrThrowingListenerHarmsNoOtherAndMissesNothing() {
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    Recorder slow = listen(event -> released.join());
    Recorder throwing =
        listen(
            event -> {
              throw Rethrow.unchecked(new IOException("The listener's own fault."));
            });
    Recorder plain =
        listen(
            event -> {
              if (event instanceof SparkListenerApplicationEnd) {
                released.complete(true);
              }
            });
    numbers(4, 4).count();
    sc.stop();

    assertThat(List.of(slow, throwing, plain))
        .allSatisfy(one -> assertThat(one.all(SparkListenerTaskEnd.class)).hasSize(4))
        .allSatisfy(one -> assertThat(one.all(SparkListenerApplicationEnd.class)).hasSize(1));
  }

  @Test
  void aListenerHearsAllBetweenItsAdditionAndItsRemoval() {
    numbers(1, 1).count();
    Recorder heard = listen(event -> {});
    numbers(1, 1).cache().count();
    sc.sc().removeSparkListener(heard);
    List<SparkListenerEvent> atRemoval = List.copyOf(heard.events);
    numbers(1, 1).count();
    sc.stop();

    assertThat(heard.events).isEqualTo(atRemoval).last().isInstanceOf(SparkListenerJobEnd.class);
    assertThat(heard.all(SparkListenerJobStart.class))
        .extracting(job -> job.jobId())
        .containsExactly(1);
    assertThat(heard.all(SparkListenerBlockUpdated.class))
        .extracting(block -> block.blockUpdatedInfo().storageLevel().description())
        .containsExactly("Memory Deserialized 1x Replicated");
  }

  @Test
  void aListenerThatRemovesItselfHearsNoMore() {
    List<Integer> jobs = new CopyOnWriteArrayList<>();
    CompletableFuture<Boolean> bothEnded = new CompletableFuture<>();
    sc.sc()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onJobStart(SparkListenerJobStart job) {
                bothEnded.join();
                jobs.add(job.jobId());
                sc.sc().removeSparkListener(this);
              }
            });
    numbers(1, 1).count();
    numbers(1, 1).count();
    bothEnded.complete(true);
    await(() -> !jobs.isEmpty());
    sc.stop();

    assertThat(jobs).containsExactly(0);
  }

  @Test
  void aListenerThatIsAddedDuringAStageHearsItsEnd() throws Exception {
    JavaFutureAction<Void> job =
        numbers(1, 1)
            .foreachAsync(
                n -> {
                  TASK_STARTED.complete(true);
                  TASK_MAY_END.join();
                });
    TASK_STARTED.join();
    Recorder heard = listen(event -> {});
    TASK_MAY_END.complete(true);
    job.get();
    sc.stop();

    assertThat(heard.all(SparkListenerTaskEnd.class))
        .singleElement()
        .matches(end -> end.taskInfo().successful());
    assertThat(heard.all(SparkListenerStageCompleted.class))
        .singleElement()
        .matches(end -> end.stageInfo().submissionTime().isDefined());
  }

  @Test
  void extraListenersHearTheStart() {
    restart("local", "spark.acme.team=night", "spark.extraListeners=" + Extra.class.getName());
    sc.stop();

    assertThat(STARTS).containsExactly("night test driver");
  }

  @Test
  void anExtraListenerThatCannotBeMadeIsNamed() {
    assertThatThrownBy(() -> restart("local", "spark.extraListeners=acme.Missing"))
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll("acme.Missing", "--jars");
    assertThatThrownBy(() -> restart("local", "spark.extraListeners=java.lang.String"))
        .hasMessageContaining("no SparkListener");
  }

  private Recorder listen(Consumer<SparkListenerEvent> reaction) {
    Recorder recorder = new Recorder(reaction);
    sc.sc().addSparkListener(recorder);
    return recorder;
  }

  private static final class Recorder extends SparkFirehoseListener {
    final List<SparkListenerEvent> events = new CopyOnWriteArrayList<>();
    private final Consumer<SparkListenerEvent> reaction;

    Recorder(Consumer<SparkListenerEvent> reaction) {
      this.reaction = reaction;
    }

    @Override
    public void onEvent(SparkListenerEvent event) {
      events.add(event);
      reaction.accept(event);
    }

    <T> List<T> all(Class<T> type) {
      return events.stream().filter(type::isInstance).map(type::cast).toList();
    }
  }

  public static final class Extra extends SparkListener {
    private final String team;

    public Extra(SparkConf conf) {
      team = conf.get("spark.acme.team");
    }

    @Override
    public void onApplicationStart(SparkListenerApplicationStart start) {
      STARTS.add(team + " " + start.appName() + " " + SparkEnv.get().executorId());
    }
  }
}
