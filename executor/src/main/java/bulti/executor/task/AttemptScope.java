package bulti.executor.task;

import bulti.core.function.Rethrow;
import bulti.core.message.Outcome;
import bulti.core.message.TaskSpec;
import bulti.core.plan.Arrangement;
import bulti.core.plan.StagePlan;
import bulti.core.task.AccumulatorUpdate;
import bulti.core.task.CommitDeniedException;
import bulti.core.task.ExecutorScope;
import bulti.core.task.InputProgress;
import bulti.core.task.TaskIdentity;
import bulti.core.task.TaskMetrics;
import bulti.core.task.TaskScope;
import bulti.executor.pipeline.AccumulatorLedger;
import bulti.executor.pipeline.Cancellation;
import bulti.executor.pipeline.Pipeline;
import bulti.executor.records.PairInput;
import bulti.executor.records.Workspace;
import bulti.executor.sort.Sorting;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The life of one attempt: its cancellation, its listeners and what it must report. */
final class AttemptScope implements TaskScope, Workspace.Lifetime {
  private final TaskSpec spec;
  private final TaskServices services;
  private final TaskMetrics metrics = new TaskMetrics();
  private final Cancellation cancellation = new Cancellation();
  private final Deque<AutoCloseable> cleanups = new ArrayDeque<>();
  private final Deque<Consumer<Throwable>> failureListeners = new ArrayDeque<>();
  private final AccumulatorLedger ledger;
  private final InputTrail inputs = new InputTrail();
  private volatile String inputAtFailure = "";
  private final Supplier<Workspace> workspace;
  private volatile @Nullable Pipeline pipeline;
  private volatile int partitions;
  private volatile boolean cachesObjects;
  private volatile @Nullable Throwable failure;
  private volatile Outcome.@Nullable FetchFailed fetchFailure;
  private volatile boolean completed;

  /** The right is given only for whole output, and a kill that comes later must not repeat it. */
  private volatile boolean mayCommit;

  private boolean cleanedUp;

  AttemptScope(TaskSpec spec, TaskServices services, Supplier<Workspace> workspace) {
    this.workspace = workspace;
    this.spec = spec;
    this.services = services;
    this.ledger = new AccumulatorLedger(this, services.driver());
  }

  @Override
  public TaskIdentity identity() {
    return spec;
  }

  TaskSpec spec() {
    return spec;
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public ExecutorScope executor() {
    return services.scope();
  }

  @Override
  public TaskMetrics metrics() {
    return metrics;
  }

  @Override
  public Iterator<@Nullable Object> sortedByKey(Iterator<@Nullable Object> pairs) {
    return Sorting.of(
        workspace.get(), new Arrangement.Sorted(null, true), new PairInput.Live(pairs));
  }

  @Override
  public @Nullable Iterator<@Nullable Object> open(int dataset, int partition) {
    Pipeline running = pipeline;
    return running == null ? null : running.open(dataset, partition);
  }

  @Override
  public boolean isCancelled() {
    return cancellation.reason() != null;
  }

  @Override
  public boolean isCutShort() {
    return !mayCommit && (isCancelled() || fetchFailure != null);
  }

  @Override
  public void checkCancelled() {
    cancellation.check();
  }

  @Override
  public boolean cachesObjects() {
    return cachesObjects;
  }

  @Override
  public boolean isCompleted() {
    return completed;
  }

  @Override
  public boolean isFailed() {
    return failure != null;
  }

  @Override
  public void onCompletion(AutoCloseable cleanup) {
    synchronized (this) {
      if (!cleanedUp) {
        cleanups.push(ledger.inCurrentAccount(cleanup));
        return;
      }
    }
    try {
      cleanup.close();
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  @Override
  public void onFailure(Consumer<Throwable> listener) {
    Throwable known;
    synchronized (this) {
      known = failure;
      if (known == null) {
        failureListeners.push(listener);
        return;
      }
    }
    listener.accept(known);
  }

  @Override
  public void reads(InputProgress input) {
    inputs.add(input);
  }

  @Override
  public void onCancellation(Consumer<String> listener) {
    cancellation.whenCancelled(listener);
  }

  @Override
  public void failsAtRecord(long number) {
    inputs.failsAtRecord(number);
  }

  @Override
  public void track(AccumulatorUpdate update) {
    ledger.track(update);
  }

  @Override
  public void requireCommitRight() {
    cancellation.check();
    // Output made from input that broke off must not be committed, whoever caught the exception.
    if (fetchFailure != null || !services.driver().mayCommit(spec.id())) {
      throw new CommitDeniedException();
    }
    mayCommit = true;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  void setPlan(StagePlan plan) {
    partitions = plan.nodes().get(0).routes().partitions();
    for (StagePlan.Node node : plan.nodes()) {
      if (node.storage().memory() && node.storage().deserialized()) {
        cachesObjects = true;
      }
    }
  }

  void setPipeline(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  void fetchFailed(Outcome.FetchFailed outcome) {
    fetchFailure = outcome;
  }

  Outcome.@Nullable FetchFailed fetchFailure() {
    return fetchFailure;
  }

  AccumulatorLedger ledger() {
    return ledger;
  }

  /** The first failure, with later ones suppressed in it; null if there was none. */
  @Nullable Throwable failure() {
    return failure;
  }

  /** What {@link InputTrail} said at the first failure. */
  String inputAtFailure() {
    return inputAtFailure;
  }

  /** Notes a failure, and tells the listeners of the first. */
  @Override
  public void fail(Throwable cause) {
    synchronized (this) {
      Throwable first = failure;
      if (first != null) {
        if (first != cause) {
          first.addSuppressed(cause);
        }
        return;
      }
      failure = cause;
    }
    // The completion actions close the inputs, so a failure among those is of no record.
    inputAtFailure = completed ? "" : inputs.describe();
    for (Consumer<Throwable> listener : failureListeners) {
      try {
        listener.accept(cause);
      } catch (Throwable e) {
        fail(e);
      }
    }
  }

  /** Runs the completion actions. One that throws fails the attempt, and the others still run. */
  void complete() {
    completed = true;
    for (AutoCloseable cleanup = nextCleanup(); cleanup != null; cleanup = nextCleanup()) {
      try {
        cleanup.close();
      } catch (Throwable e) {
        fail(e);
      }
    }
    // A static field may keep this scope, which must not keep the task's code and tables.
    pipeline = null;
  }

  private synchronized @Nullable AutoCloseable nextCleanup() {
    cleanedUp = cleanups.isEmpty();
    return cleanups.poll();
  }
}
