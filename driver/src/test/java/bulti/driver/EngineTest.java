package bulti.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.message.RemoteFailure;
import bulti.core.plan.PlanNode;
import bulti.core.task.AccumulatorUpdate;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import bulti.driver.event.JobProperties;
import bulti.driver.scheduler.JobSpec;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.StageStatus;
import bulti.driver.status.State;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EngineTest extends LocalEngine {
  @Test
  void resultsComeInTheOrderOfTheRequest() {
    JobRequest request =
        new JobRequest(plans.numbers(4), List.of(3, 0, 3), Plans.ALL, ORIGIN, null);

    assertThat(engine.jobs().collect(request).await())
        .extracting(records -> records.get(0))
        .containsExactly(30, 0, 30);
  }

  @Test
  void aJobWithoutPartitionsEndsAtOnce() {
    assertThat(collect(plans.numbers(0))).isEmpty();
    assertThat(collect(shuffled(plans.numbers(0)))).isEmpty();
  }

  @Test
  void aPartitionThatDoesNotExistIsRefused() {
    JobRequest request = new JobRequest(plans.numbers(2), List.of(2), Plans.ALL, ORIGIN, null);

    assertThatThrownBy(() -> engine.jobs().collect(request))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("no partition 2");
  }

  @Test
  void unserializableCodeInALateStageIsRefusedBeforeAnyTaskRuns() {
    Object culprit = new Object();
    PlanNode late = plans.map(shuffled(counted(2)), pair -> culprit);

    assertThatThrownBy(() -> collect(late))
        .isInstanceOf(JobFailedException.class)
        .hasMessageStartingWith("Task not serializable");
    assertThat(jobs()).isEmpty();
  }

  @Test
  void localTasksSeeTheirFunctionsAsSerializationWouldDeliverThem() {
    int[] calls = {0};
    Forgetful forgetful = new Forgetful("secret");
    Unshippable unshippable = new Unshippable(1);

    assertThat(collect(plans.map(plans.numbers(3), number -> ++calls[0])))
        .contains(10)
        .doesNotContain(11);
    assertThat(calls[0]).isZero();
    assertThat(collect(plans.map(plans.numbers(1), number -> forgetful.text))).containsOnlyNulls();
    assertThatThrownBy(() -> collect(plans.map(plans.numbers(1), number -> unshippable.value())))
        .hasMessageContainingAll("Task not serializable", "Unshippable");
  }

  @Test
  void aFailureLeadsWithTheUsersExceptionAndHasItAsItsCause() throws IOException {
    start("local[2,3]");
    PlanNode failing = plans.map(plans.numbers(1), number -> Integer.parseInt("x" + number));

    assertThatThrownBy(() -> collect(failing))
        .hasMessageStartingWith("java.lang.NumberFormatException: For input string: \"x0\"")
        .hasMessageContaining("Task 0 in stage 0.0 failed 3 times")
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  @Test
  void aFailureNamesTheFirstFrameThatIsTheUsers() {
    Exception thrown = new IllegalStateException("bad row");
    thrown.setStackTrace(
        new StackTraceElement[] {
          new StackTraceElement(null, "java.base", null, "java.lang.Long", "parse", "Long.java", 1),
          new StackTraceElement("com.shop.Sales", "lambda$main$0", "Sales.java", 21),
          new StackTraceElement("com.shop.Other", "call", "Other.java", 3)
        });
    JobSpec.Failure failure = new JobSpec.Failure(false, "Task 3 failed", RemoteFailure.of(thrown));

    assertThat(Failures.of(failure, getClass().getClassLoader()))
        .hasMessage(
            """
            java.lang.IllegalStateException: bad row
              at com.shop.Sales.lambda$main$0(Sales.java:21)
            Task 3 failed\
            """);
  }

  @Test
  void aStageWhoseJobFailedIsPackedAgainWithWhatTheUserPutRight() {
    AtomicBoolean broken = new AtomicBoolean(true);
    PlanNode dataset =
        shuffled(plans.map(plans.numbers(2), n -> broken.get() ? List.of().get(0) : n));
    assertThatThrownBy(() -> collect(dataset)).isInstanceOf(JobFailedException.class);
    broken.set(false);

    assertThat(collect(dataset)).hasSize(20);
  }

  @Test
  void aLineageOfThousandsOfShufflesNeedsNoDeepStack() throws Exception {
    PlanNode dataset = shuffled(plans.numbers(1));
    for (int shuffle = 0; shuffle < 3000; shuffle++) {
      dataset = plans.shuffle(1, dataset);
    }
    JobRequest request = new JobRequest(dataset, List.of(), Plans.ALL, ORIGIN, null);
    FutureTask<Object> job = new FutureTask<>(() -> engine.jobs().collect(request).await());
    new Thread(null, job, "shallow", 200_000).start();

    assertThat(job.get()).isEqualTo(List.of());
    assertThat(jobs().get(0).allStages()).hasSize(3002);
  }

  @Test
  void jobsFromManyThreadsShareOneShuffle() {
    PlanNode shared = shuffled(counted(4));
    List<CompletableFuture<Integer>> sizes = new ArrayList<>();
    for (int thread = 0; thread < 8; thread++) {
      sizes.add(
          CompletableFuture.supplyAsync(
              () -> IntStream.range(0, 20).map(job -> collect(shared).size()).sum(),
              work -> new Thread(work).start()));
    }

    assertThat(sizes).extracting(CompletableFuture::join).containsOnly(800);
    assertThat(CALLS).hasValue(40);
  }

  @Test
  void aHandlerThatThrowsFailsItsJob() {
    Job job =
        engine.jobs().stream(
            JobRequest.of(plans.numbers(3), Plans.ALL, ORIGIN),
            (index, records) -> {
              throw new IOException("full");
            });

    assertThatThrownBy(job::await)
        .isInstanceOf(JobFailedException.class)
        .hasRootCauseMessage("full");
  }

  @Test
  void jobsAreCancelledByGroupAndByTag() throws InterruptedException {
    Job grouped = endlessJob(Map.of(JobProperties.GROUP, "night"));
    Job tagged = endlessJob(Map.of(JobProperties.TAGS, "red,blue"));
    until(() -> CALLS.get() == 2);

    engine.cancellation().cancelGroup("night", true, "with its group");
    assertThatThrownBy(grouped::await).hasMessage("Job 0 cancelled with its group");
    assertThat(jobs())
        .extracting(job -> job.span().state())
        .containsExactly(State.FAILED, State.RUNNING);
    engine.cancellation().cancelTag("blue", "by tag");
    assertThatThrownBy(tagged::await).hasMessage("Job 1 cancelled by tag");
    assertThatThrownBy(endlessJob(Map.of(JobProperties.GROUP, "night"))::await)
        .hasMessage("Job 2 cancelled with its group");
  }

  @Test
  void anInterruptCancelsTheJobThatWasAwaited() {
    Job job = endlessJob(Map.of());
    Thread.currentThread().interrupt();

    assertThatThrownBy(job::await).isInstanceOf(InterruptedException.class);
    assertThat(jobs().get(0).span().state()).isEqualTo(State.FAILED);
  }

  @Test
  void stoppingCancelsJobsRefusesNewOnesAndLeavesNoFiles() throws InterruptedException {
    collect(shuffled(plans.numbers(2)));
    Job job = endlessJob(Map.of());
    until(() -> CALLS.get() == 2);
    engine.stop(0);

    assertThatThrownBy(job::await).hasMessageContaining("was shut down");
    assertThatThrownBy(() -> collect(plans.numbers(1))).isInstanceOf(IllegalStateException.class);
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void accumulatorsAreMergedBeforeTheActionReturnsAndNamedInEvents() {
    List<Event> events = new CopyOnWriteArrayList<>();
    engine.listeners().add(events::add);
    Sum sum = new Sum();
    long id = engine.accumulators().register(sum);
    collect(
        plans.each(
            shuffled(plans.numbers(3)),
            (partition, inputs, scope) -> {
              scope.track(new Add(id, 5));
              return inputs.open(0);
            }));

    assertThat(sum.total.sum()).isEqualTo(10);
    engine.stop(3);
    assertThat(events)
        .filteredOn(Event.StageEnded.class::isInstance)
        .extracting(event -> ((Event.StageEnded) event).accumulators())
        .containsExactly(List.of(), List.of(new AccumulatorValue(id, "rows", "10")));
    assertThat(events.get(events.size() - 1))
        .isInstanceOfSatisfying(
            Event.ApplicationEnded.class, end -> assertThat(end.exitCode()).isEqualTo(3));
  }

  @Test
  void theStatusIsUpToDateWhenAJobReturns() {
    collect(shuffled(plans.numbers(3)));

    assertThat(jobs()).extracting(job -> job.span().state()).containsExactly(State.SUCCEEDED);
    assertThat(jobs().get(0).allStages()).containsExactlyInAnyOrder(0, 1);
    List<StageStatus> stages = engine.readStatus(status -> status.stages().all());
    assertThat(stages).extracting(stage -> stage.totals().succeeded()).containsExactly(2L, 3L);
    assertThat(stages.get(0).info().site()).hasToString("collect at Here.java:7");
  }

  @Test
  void aStalledListenerHoldsUpNeitherTheStatusNorOtherListeners() throws InterruptedException {
    CompletableFuture<Void> released = new CompletableFuture<>();
    List<Event> events = new CopyOnWriteArrayList<>();
    engine.listeners().add(event -> released.join());
    engine.listeners().add(events::add);
    collect(plans.numbers(3));

    assertThat(jobs()).extracting(job -> job.span().state()).containsExactly(State.SUCCEEDED);
    until(() -> events.stream().anyMatch(Event.JobEnded.class::isInstance));
    released.complete(null);
  }

  @Test
  void theMasterSetsTheParallelismAndABadOneIsRefused() throws IOException {
    start("local");
    assertThat(engine.defaultParallelism()).isOne();
    start("local[*]");
    assertThat(engine.defaultParallelism()).isEqualTo(Runtime.getRuntime().availableProcessors());
    assertThatThrownBy(() -> start("local[0]")).hasMessageContaining("at least one thread");
    assertThatThrownBy(() -> start("locale")).hasMessageContaining("'locale'");
  }

  /** Oldest first. */
  private List<JobStatus> jobs() {
    return engine.readStatus(ApplicationStatus::jobs).stream()
        .sorted(Comparator.comparingInt(JobStatus::id))
        .toList();
  }

  private Job endlessJob(Map<String, String> properties) {
    return engine
        .jobs()
        .collect(JobRequest.of(endless(), Plans.ALL, new JobOrigin(Plans.SITE, properties)));
  }

  private record Unshippable(int value) {}

  private static final class Forgetful implements Serializable {
    private static final long serialVersionUID = 1;
    final transient String text;

    Forgetful(String text) {
      this.text = text;
    }
  }

  private record Add(long accumulatorId, long amount) implements AccumulatorUpdate {
    @Override
    public AccumulatorUpdate emptied() {
      return new Add(accumulatorId, 0);
    }

    @Override
    public void exchange(AccumulatorUpdate other) {
      throw new UnsupportedOperationException("No dataset here is persisted.");
    }
  }

  private static final class Sum implements Accumulator {
    final LongAdder total = new LongAdder();

    @Override
    public String name() {
      return "rows";
    }

    @Override
    public void merge(AccumulatorUpdate update) {
      total.add(((Add) update).amount);
    }

    @Override
    public AccumulatorUpdate combine(AccumulatorUpdate first, AccumulatorUpdate second) {
      return new Add(first.accumulatorId(), ((Add) first).amount + ((Add) second).amount);
    }

    @Override
    public Object value() {
      return total.sum();
    }

    @Override
    public Object valueOf(AccumulatorUpdate update) {
      return ((Add) update).amount;
    }
  }
}
