package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;

/** Called when a task is cancelled, on another thread than the task's. */
public interface TaskInterruptListener extends EventListener {
  void onTaskInterrupted(TaskContext context, String reason);
}
