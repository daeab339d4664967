package org.apache.spark;

import bulti.api.ApiResults;
import bulti.core.settings.CoreSettings;
import bulti.core.task.ExecutorScope;
import bulti.core.task.TaskBinder;
import bulti.core.task.TaskScope;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskCompletionListenerException;
import org.apache.spark.util.TaskFailureListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;

/**
 * The {@link TaskContext} of an attempt, and the holders through which its code finds it. It is for
 * Bulti's own classes, and has this name because code compiled for Spark may mention it.
 */
public final class TaskContextImpl extends TaskContext {
  private static final long serialVersionUID = 1;
  private static final ThreadLocal<TaskContextImpl> CURRENT = new ThreadLocal<>();

  /** Not per thread, so that threads which a task starts find broadcasts and files too. */
  private static volatile @Nullable ExecutorScope executor;

  /** Not serializable, which keeps a function from carrying its task's context elsewhere. */
  private final TaskScope scope;

  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>(0);
  private final List<Runnable> lastSteps = new ArrayList<>(0);

  private TaskContextImpl(TaskScope scope) {
    this.scope = scope;
  }

  /** The attempt that runs on this thread, if any. */
  public static @Nullable TaskContextImpl current() {
    return CURRENT.get();
  }

  /** The executor in this JVM. */
  public static ExecutorScope executor() {
    ExecutorScope scope = executor;
    if (scope == null) {
      throw new IllegalStateException(
          "No SparkContext is running: it has stopped, or not started.");
    }
    return scope;
  }

  static @Nullable ExecutorScope executorIfAny() {
    return executor;
  }

  public static void forgetExecutor() {
    executor = null;
  }

  public TaskScope scope() {
    return scope;
  }

  /** This attempt's copy of something that tasks share, made when it is first asked for. */
  public <T> T own(Object shared, Supplier<T> copier) {
    Object copy = copies.get(shared);
    if (copy == null) {
      copy = copier.get();
      copies.put(shared, copy);
    }
    return ApiResults.typed(copy);
  }

  /** Runs once the attempt's updates have been taken. */
  public void afterwards(Runnable step) {
    lastSteps.add(step);
  }

  @Override
  public boolean isCompleted() {
    return scope.isCompleted();
  }

  @Override
  public boolean isFailed() {
    return scope.isFailed();
  }

  @Override
  public boolean isInterrupted() {
    return scope.isCancelled();
  }

  @Override
  public TaskContext addTaskCompletionListener(TaskCompletionListener listener) {
    scope.onCompletion(
        () -> {
          try {
            listener.onTaskCompletion(this);
          } catch (RuntimeException e) {
            throw new TaskCompletionListenerException(e);
          }
        });
    return this;
  }

  @Override
  public TaskContext addTaskFailureListener(TaskFailureListener listener) {
    scope.onFailure(failure -> listener.onTaskFailure(this, failure));
    return this;
  }

  @Override
  public TaskContext addTaskInterruptListener(TaskInterruptListener listener) {
    scope.onCancellation(reason -> listener.onTaskInterrupted(this, reason));
    return this;
  }

  @Override
  public int stageId() {
    return scope.identity().stage();
  }

  @Override
  public int stageAttemptNumber() {
    return scope.identity().stageAttempt();
  }

  @Override
  public int partitionId() {
    return scope.identity().partition();
  }

  @Override
  public int numPartitions() {
    return scope.partitions();
  }

  @Override
  public int attemptNumber() {
    return scope.identity().attempt();
  }

  @Override
  public long taskAttemptId() {
    return scope.identity().id();
  }

  @Override
  public @Nullable String getLocalProperty(String key) {
    return scope.identity().properties().get(key);
  }

  @Override
  public int cpus() {
    return scope.executor().settings().get(CoreSettings.TASK_CPUS);
  }

  @Override
  public TaskMetrics taskMetrics() {
    return new TaskMetrics(scope.metrics());
  }

  /** Ties the holders to each task. */
  public enum Binder implements TaskBinder {
    INSTANCE;

    @Override
    public void bind(TaskScope scope) {
      executor = scope.executor();
      CURRENT.set(new TaskContextImpl(scope));
    }

    @Override
    public void unbind() {
      TaskContextImpl ended = CURRENT.get();
      CURRENT.remove();
      if (ended != null) {
        ended.lastSteps.forEach(Runnable::run);
      }
    }
  }
}
