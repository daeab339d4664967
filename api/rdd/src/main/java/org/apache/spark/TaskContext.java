package org.apache.spark;

import java.io.Serializable;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;

/** What a function can learn about the task that runs it. */
@SuppressWarnings("overloads") // Spark has both forms of each listener.
public abstract class TaskContext implements Serializable {
  private static final long serialVersionUID = 1;

  public TaskContext() {}

  /** This thread's task; null on the driver. */
  public static @Nullable TaskContext get() {
    return TaskContextImpl.current();
  }

  /** This thread's partition; 0 on the driver. */
  public static int getPartitionId() {
    TaskContext context = get();
    return context == null ? 0 : context.partitionId();
  }

  public abstract boolean isCompleted();

  public abstract boolean isFailed();

  /** Whether the task has been cancelled. */
  public abstract boolean isInterrupted();

  /** Listeners run when the task ends, however it ends, latest first. */
  public abstract TaskContext addTaskCompletionListener(TaskCompletionListener listener);

  public <U> TaskContext addTaskCompletionListener(scala.Function1<TaskContext, U> listener) {
    return addTaskCompletionListener((TaskCompletionListener) listener::apply);
  }

  /** Listeners run before the completion listeners if the task fails, latest first. */
  public abstract TaskContext addTaskFailureListener(TaskFailureListener listener);

  public TaskContext addTaskFailureListener(
      scala.Function2<TaskContext, Throwable, BoxedUnit> listener) {
    return addTaskFailureListener((TaskFailureListener) listener::apply);
  }

  /** Lets a task that waits on something else be woken. Runs at once if it is cancelled already. */
  public abstract TaskContext addTaskInterruptListener(TaskInterruptListener listener);

  public TaskContext addTaskInterruptListener(
      scala.Function2<TaskContext, String, BoxedUnit> listener) {
    return addTaskInterruptListener((TaskInterruptListener) listener::apply);
  }

  public abstract int stageId();

  public abstract int stageAttemptNumber();

  public abstract int partitionId();

  public abstract int numPartitions();

  /** Counts this partition's attempts, from 0. */
  public abstract int attemptNumber();

  /** Unique in the application. */
  public abstract long taskAttemptId();

  /** A local property of the thread that started the job. */
  public abstract @Nullable String getLocalProperty(String key);

  public abstract int cpus();

  /** What the task has counted so far. */
  public abstract TaskMetrics taskMetrics();

  /** Lets a long loop end a task that has been cancelled. */
  public void killTaskIfInterrupted() {
    if (isInterrupted()) {
      throw new TaskKilledException("The task was cancelled.");
    }
  }
}
