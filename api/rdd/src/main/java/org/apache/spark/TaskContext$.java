package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** {@link TaskContext}'s static methods, where some Java programs look for them. */
public final class TaskContext$ {
  public static final TaskContext$ MODULE$ = new TaskContext$();

  private TaskContext$() {}

  public @Nullable TaskContext get() {
    return TaskContext.get();
  }

  public int getPartitionId() {
    return TaskContext.getPartitionId();
  }
}
