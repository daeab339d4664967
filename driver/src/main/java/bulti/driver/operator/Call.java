package bulti.driver.operator;

import bulti.core.closure.Closures;
import bulti.core.function.PartitionFunction;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Dataset;
import bulti.core.plan.Operator;
import bulti.core.plan.Partitioning;
import bulti.core.plan.Sink;
import bulti.core.plan.Source;
import bulti.core.plan.Wiring;
import bulti.driver.Engine;
import bulti.driver.Job;
import bulti.driver.JobFailedException;
import bulti.driver.JobRequest;
import bulti.driver.Origin;
import bulti.driver.ResultHandler;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of the API. It names the datasets that the call makes, and runs the call's jobs. */
public final class Call {
  private final Engine engine;
  private final Origin origin;
  private final Face face;
  private final @Nullable Background<?> background;

  public Call(Engine engine, Origin origin, Face face) {
    this(engine, origin, face, null);
  }

  private Call(Engine engine, Origin origin, Face face, @Nullable Background<?> background) {
    this.engine = engine;
    this.origin = origin;
    this.face = face;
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

  public Dataset read(Source source) {
    return Dataset.read(engine.newDatasetId(), origin.site(), source);
  }

  public Dataset perRecord(Dataset parent, Operator.Step step, Unary<?, ?> function) {
    return Dataset.perRecord(engine.newDatasetId(), origin.site(), parent, step, function);
  }

  public Dataset perPartition(Dataset parent, boolean keepsKeys, PartitionFunction function) {
    return wired(
        List.of(parent), Wiring.ALIGNED, function, keepsKeys ? parent.partitioning() : null);
  }

  public void save(Dataset dataset, Sink sink) {
    try {
      engine.save(dataset, sink, origin);
    } catch (JobFailedException e) {
      throw fail(e);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  Dataset byKey(Dataset parent, Partitioning partitioning, Arrangement arrangement) {
    return byKey(List.of(parent), partitioning, arrangement);
  }

  Dataset byKey(List<Dataset> parents, Partitioning partitioning, Arrangement arrangement) {
    if (partitioning.numPartitions() <= 0
        && parents.stream().anyMatch(each -> each.partitions() > 0)) {
      Arguments.requirePositivePartitions(partitioning.numPartitions());
    }
    return Dataset.byKey(engine.newDatasetId(), origin.site(), parents, partitioning, arrangement);
  }

  Dataset wired(
      List<Dataset> parents,
      Wiring wiring,
      PartitionFunction function,
      @Nullable Partitioning partitioning) {
    return Dataset.perPartition(
        engine.newDatasetId(), origin.site(), parents, wiring, function, partitioning);
  }

  /** The same records, known to follow this partitioning. */
  Dataset placedAs(Dataset parent, Partitioning partitioning) {
    return wired(List.of(parent), Wiring.ALIGNED, Concatenation.FUNCTION, partitioning);
  }

  /** What the function makes of each partition. */
  List<List<@Nullable Object>> run(Dataset dataset, PartitionFunction function) {
    return await(submit(JobRequest.of(dataset, function, origin)));
  }

  List<List<@Nullable Object>> run(
      Dataset dataset, List<Integer> partitions, PartitionFunction function) {
    return await(submit(dataset, partitions, function, null));
  }

  Job submit(
      Dataset dataset,
      List<Integer> partitions,
      PartitionFunction function,
      @Nullable Job earlier) {
    return submit(new JobRequest(dataset, partitions, function, origin, earlier));
  }

  /** Hands results over as they come, so that no partition's task succeeds twice. */
  void stream(Dataset dataset, PartitionFunction function, ResultHandler handler) {
    try {
      watched(engine.stream(JobRequest.of(dataset, function, origin), handler)).await();
    } catch (JobFailedException e) {
      throw fail(e);
    }
  }

  List<List<@Nullable Object>> await(Job job) {
    try {
      return job.await();
    } catch (JobFailedException e) {
      throw fail(e);
    }
  }

  /** Throws the API's counterpart of the failure. */
  RuntimeException fail(RuntimeException failure) {
    throw Rethrow.unchecked(face.translate(failure));
  }

  RuntimeException failAsEmpty() {
    throw fail(
        new NoAnswerException(
            "empty collection: " + origin.site() + " needs an RDD with at least one element."));
  }

  Call in(Background<?> runner) {
    return new Call(engine, origin, face, runner);
  }

  Engine engine() {
    return engine;
  }

  Face face() {
    return face;
  }

  private Job submit(JobRequest request) {
    try {
      return watched(engine.collect(request));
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
