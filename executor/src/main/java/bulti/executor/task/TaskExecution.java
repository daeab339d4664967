package bulti.executor.task;

import bulti.core.loading.LinkageErrors;
import bulti.core.message.Outcome;
import bulti.core.message.RemoteFailure;
import bulti.core.message.TaskReport;
import bulti.core.message.TaskSpec;
import bulti.core.plan.Arrangement;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.Partitioning;
import bulti.core.plan.ShuffleId;
import bulti.core.plan.StagePlan;
import bulti.core.plan.Terminal;
import bulti.core.task.CommitDeniedException;
import bulti.core.task.TaskMetrics;
import bulti.executor.disk.Compression;
import bulti.executor.disk.DiskFailedException;
import bulti.executor.memory.TaskMemory;
import bulti.executor.pipeline.Pipeline;
import bulti.executor.records.PairReader;
import bulti.executor.records.Workspace;
import bulti.executor.shuffle.ShuffleReader;
import bulti.executor.shuffle.ShuffleWriter;
import bulti.executor.table.UnstableHashException;
import java.io.NotSerializableException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs one task to its report. Whatever is thrown, a report comes of it. */
final class TaskExecution {
  private final TaskServices services;
  private final TaskRunner.Shared shared;
  private final LoadedStage stage;
  private final AttemptScope scope;
  private final TaskMemory memory;
  private final Workspace workspace;
  private @Nullable Thread thread;

  TaskExecution(TaskSpec spec, LoadedStage stage, TaskServices services, TaskRunner.Shared shared) {
    this.services = services;
    this.shared = shared;
    this.stage = stage;
    this.scope = new AttemptScope(spec, services, this::workspace);
    this.memory = new TaskMemory(services.memory());
    this.workspace =
        new Workspace(
            services.scope().codecs(),
            memory,
            services.scratch(),
            scope.metrics(),
            shared.compress() ? services.shuffles().compression() : Compression.NEVER,
            scope);
  }

  private Workspace workspace() {
    return workspace;
  }

  synchronized void kill(boolean interrupt, String reason) {
    scope.cancellation().cancel(reason);
    if (interrupt && thread != null) {
      thread.interrupt();
    }
  }

  synchronized OptionalLong threadId() {
    return thread == null ? OptionalLong.empty() : OptionalLong.of(thread.getId());
  }

  TaskReport run() {
    long start = System.nanoTime();
    CpuClock cpu = new CpuClock(scope.spec());
    long gcReading = shared.gcClock().now();
    setThread(Thread.currentThread());
    Outcome success = null;
    List<byte[]> accumulators = List.of();
    try {
      success = compute(start, cpu);
      if (scope.isCutShort()) {
        scope.fail(new CancellationException("The task went on after its input broke off."));
      }
    } catch (Throwable e) {
      scope.fail(e);
    }
    setThread(null);
    scope.complete();
    try {
      if (scope.failure() == null) {
        accumulators = scope.ledger().close();
      }
    } catch (Throwable e) {
      scope.fail(e);
    }
    services.binder().unbind();
    memory.close();
    services.cache().taskEnded(scope, scope.failure() == null);

    TaskMetrics metrics = scope.metrics();
    metrics.peakMemoryBytes = memory.peak();
    metrics.runNanos = System.nanoTime() - start;
    metrics.cpuNanos = cpu.elapsedNanos();
    metrics.gcMillis = shared.gcClock().since(gcReading, metrics.runNanos);
    long id = scope.spec().id();
    Throwable failure = scope.failure();
    if (failure == null) {
      return new TaskReport(id, Objects.requireNonNull(success), metrics, accumulators);
    }
    services.shuffles().discard(id);
    return new TaskReport(id, outcomeOf(failure), metrics, List.of());
  }

  /** While the thread is set, a kill may interrupt it. No interrupt outlives that. */
  private synchronized void setThread(@Nullable Thread running) {
    thread = running;
    Thread.interrupted();
  }

  private Outcome compute(long start, CpuClock cpu) throws Exception {
    TaskSpec spec = scope.spec();
    Thread.currentThread().setContextClassLoader(services.scope().loader());
    services.binder().bind(scope);
    scope.checkCancelled();
    services.preparation().prepare(spec);
    StagePlan plan = stage.plan();
    scope.setPlan(plan);
    Object[] code = stage.code();
    scope.metrics().setUpNanos = System.nanoTime() - start;
    scope.metrics().setUpCpuNanos = cpu.elapsedNanos();
    Pipeline pipeline =
        new Pipeline(
            plan,
            code,
            spec.splits(),
            scope,
            workspace,
            scope.cancellation(),
            services.cache(),
            scope.ledger(),
            this::read);
    scope.setPipeline(pipeline);

    if (plan.terminal() instanceof Terminal.Shuffle shuffle) {
      Partitioning partitioning = shuffle.reader().partitioning().copyIn(code);
      Arrangement arrangement = shuffle.reader().arrangement().copyIn(code);
      return new Outcome.Mapped(
          new ShuffleWriter(
                  shared.environment(), workspace, partitioning, stage.witness(), spec.id())
              .write(shuffle.shuffle(), arrangement, pipeline.open()));
    }
    ResultWriter result =
        new ResultWriter(
            workspace.codecs().newCodec(),
            bytes -> services.driver().takesResult(spec.id(), bytes));
    if (plan.terminal() instanceof Terminal.Save save) {
      result.accept(save.sink().write(pipeline.open(), scope));
    } else {
      PartitionFunction function = ((Terminal.Collect) plan.terminal()).function().copyIn(code);
      function.apply(spec.partition(), new OnlyInput(pipeline), scope).forEachRemaining(result);
    }
    return result.finish(scope.metrics());
  }

  private PairReader read(ShuffleId shuffle, int partition) {
    return new ShuffleReader(shared.environment(), workspace, shuffle, scope::fetchFailed)
        .open(partition, scope.spec().epoch());
  }

  private Outcome outcomeOf(Throwable failure) {
    String killed = scope.cancellation().reason();
    Outcome.FetchFailed fetchFailure = scope.fetchFailure();
    if (killed != null) {
      return new Outcome.Abandoned(killed);
    } else if (fetchFailure != null) {
      return fetchFailure;
    } else if (failure instanceof CommitDeniedException
        || (failure instanceof DiskFailedException disk && disk.anotherIsSound())) {
      return new Outcome.Abandoned(String.valueOf(failure.getMessage()));
    }
    Throwable cause =
        failure instanceof UncheckedIOException
                && failure.getCause() instanceof NotSerializableException culprit
            ? culprit
            : LinkageErrors.explain(failure, services.scope().loader());
    boolean hopeless =
        cause instanceof NotSerializableException || cause instanceof UnstableHashException;
    return new Outcome.Failed(RemoteFailure.of(cause), !hopeless, scope.inputAtFailure());
  }

  private record OnlyInput(Pipeline pipeline) implements PartitionFunction.Inputs {
    @Override
    public int size() {
      return 1;
    }

    @Override
    public Iterator<@Nullable Object> open(int input) {
      return pipeline.open();
    }
  }
}
