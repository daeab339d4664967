package bulti.operators;

import bulti.core.closure.Closures;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.CallSite;
import bulti.core.plan.Operator;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Sink;
import bulti.core.plan.Source;
import bulti.core.plan.Wiring;
import bulti.driver.Engine;
import bulti.driver.Job;
import bulti.driver.JobFailedException;
import bulti.driver.JobOrigin;
import bulti.driver.JobRequest;
import bulti.driver.ResultHandler;
import bulti.driver.scheduler.ActionScope;
import bulti.io.HadoopSetup;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of the API. It names the datasets that the call makes, and runs the call's jobs. */
public final class ApiCall {
  private final Engine engine;
  private final HadoopSetup hadoop;
  private final JobOrigin origin;
  private final ApiAdapter adapter;
  private final @Nullable AsyncAction<?> background;

  public ApiCall(Engine engine, HadoopSetup hadoop, JobOrigin origin, ApiAdapter adapter) {
    this(engine, hadoop, origin, adapter, null);
  }

  private ApiCall(
      Engine engine,
      HadoopSetup hadoop,
      JobOrigin origin,
      ApiAdapter adapter,
      @Nullable AsyncAction<?> background) {
    this.engine = engine;
    this.hadoop = hadoop;
    this.origin = origin;
    this.adapter = adapter;
    this.background = background;
  }

  /** Refuses a function that cannot be sent to tasks, now rather than when a job needs it. */
  public <T> T checked(T function) {
    try {
      if (!Closures.isImmutable(Objects.requireNonNull(function, "The function is null."))) {
        Closures.serialize(function);
      }
      return function;
    } catch (IOException | UnsupportedOperationException e) {
      throw fail(new UnserializableException("Task", e));
    }
  }

  /** Where the user's program made the call. */
  public CallSite site() {
    return origin.site();
  }

  public PlanNode read(Source source) {
    return PlanNode.read(engine.newDatasetId(), origin.site(), source);
  }

  public PlanNode perRecord(PlanNode parent, Operator.Step step, Unary<?, ?> function) {
    return PlanNode.perRecord(engine.newDatasetId(), origin.site(), parent, step, function);
  }

  public PlanNode perPartition(PlanNode parent, boolean keepsKeys, PartitionFunction function) {
    return wired(
        List.of(parent), Wiring.ALIGNED, function, keepsKeys ? parent.partitioning() : null);
  }

  public void save(PlanNode dataset, Sink sink) {
    try {
      engine.jobs().save(dataset, sink, origin);
    } catch (JobFailedException e) {
      throw fail(e);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  public PlanNode byKey(PlanNode parent, Partitioning partitioning, Arrangement arrangement) {
    return byKey(List.of(parent), partitioning, arrangement);
  }

  public PlanNode byKey(
      List<PlanNode> parents, Partitioning partitioning, Arrangement arrangement) {
    if (partitioning.numPartitions() <= 0
        && parents.stream().anyMatch(each -> each.partitions() > 0)) {
      Arguments.requirePositivePartitions(partitioning.numPartitions());
    }
    return PlanNode.byKey(engine.newDatasetId(), origin.site(), parents, partitioning, arrangement);
  }

  public PlanNode wired(
      List<PlanNode> parents,
      Wiring wiring,
      PartitionFunction function,
      @Nullable Partitioning partitioning) {
    return PlanNode.perPartition(
        engine.newDatasetId(), origin.site(), parents, wiring, function, partitioning);
  }

  /** The same records, known to follow this partitioning. */
  public PlanNode placedAs(PlanNode parent, Partitioning partitioning) {
    return wired(List.of(parent), Wiring.ALIGNED, Concatenation.FUNCTION, partitioning);
  }

  /** What the function makes of each partition. */
  public List<List<@Nullable Object>> run(PlanNode dataset, PartitionFunction function) {
    return await(submit(JobRequest.of(dataset, function, origin)));
  }

  public List<List<@Nullable Object>> run(
      PlanNode dataset, List<Integer> partitions, PartitionFunction function) {
    return await(submit(dataset, partitions, function, null));
  }

  public Job submit(
      PlanNode dataset,
      List<Integer> partitions,
      PartitionFunction function,
      @Nullable Job earlier) {
    return submit(new JobRequest(dataset, partitions, function, origin, earlier));
  }

  /**
   * Hands {@code merger} the records that the function makes, in the order of the partitions. The
   * driver holds only a few partitions' at a time.
   */
  public void merge(
      PlanNode dataset, PartitionFunction function, Consumer<@Nullable Object> merger) {
    ResultHandler handler =
        (index, records) -> {
          try {
            records.forEach(merger);
          } catch (Exception e) {
            throw new MergeException(e);
          }
        };
    try {
      watched(engine.jobs().merge(JobRequest.of(dataset, function, origin), handler)).await();
    } catch (JobFailedException e) {
      throw fail(e.getCause() instanceof MergeException thrown ? thrown : e);
    }
  }

  /** Hands results over as they come, so that no partition's task succeeds twice. */
  public void stream(PlanNode dataset, PartitionFunction function, ResultHandler handler) {
    stream(JobRequest.of(dataset, function, origin), handler);
  }

  /** As {@link #stream}, for some partitions and a handler that is the user's. */
  public void stream(
      PlanNode dataset,
      List<Integer> partitions,
      PartitionFunction function,
      ResultHandler handler) {
    stream(
        new JobRequest(dataset, partitions, function, origin, null),
        (index, records) -> {
          try {
            handler.accept(index, records);
          } catch (Exception e) {
            throw new MergeException(e);
          }
        });
  }

  private void stream(JobRequest request, ResultHandler handler) {
    try {
      watched(engine.jobs().stream(request, handler)).await();
    } catch (JobFailedException e) {
      throw fail(e.getCause() instanceof MergeException thrown ? thrown : e);
    }
  }

  public List<List<@Nullable Object>> await(Job job) {
    try {
      return job.await();
    } catch (JobFailedException e) {
      throw fail(e);
    }
  }

  /** Throws the API's counterpart of the failure. */
  RuntimeException fail(RuntimeException failure) {
    throw Rethrow.unchecked(adapter.translate(failure));
  }

  RuntimeException failAsEmpty() {
    throw fail(
        new NoAnswerException(
            "empty collection: " + origin.site() + " needs an RDD with at least one element."));
  }

  /** For the jobs that a transformation runs, whose records a later action computes again. */
  ApiCall preparing() {
    return new ApiCall(
        engine, hadoop, origin.within(ActionScope.ofPreparation()), adapter, background);
  }

  /** For an action's second pass over the same records. */
  ApiCall repeating() {
    return new ApiCall(
        engine, hadoop, origin.within(origin.action().repeating()), adapter, background);
  }

  ApiCall in(AsyncAction<?> runner) {
    return new ApiCall(engine, hadoop, origin, adapter, runner);
  }

  public Engine engine() {
    return engine;
  }

  public HadoopSetup hadoop() {
    return hadoop;
  }

  ApiAdapter adapter() {
    return adapter;
  }

  private Job submit(JobRequest request) {
    try {
      return watched(engine.jobs().collect(request));
    } catch (JobFailedException e) {
      throw fail(e);
    }
  }

  private Job watched(Job job) {
    if (background != null) {
      background.submitted(job);
    }
    return job;
  }
}
