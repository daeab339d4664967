package bulti.driver.scheduler;

import bulti.driver.event.TaskInfo;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One launch of a task, from its placement to its report. */
final class TaskAttempt {
  final TaskSet tasks;
  final Task task;
  final ExecutorState worker;
  final TaskInfo info;

  /** The accumulator updates that it has sent ahead of its report. */
  final List<byte[]> blockUpdates = new ArrayList<>();

  /** Why nothing that it reports will count, once that is so. */
  @Nullable String disowned;

  boolean ended;

  TaskAttempt(TaskSet tasks, Task task, ExecutorState worker, TaskInfo info) {
    this.tasks = tasks;
    this.task = task;
    this.worker = worker;
    this.info = info;
  }

  /** Such as "Task 3 in stage 1.0". */
  String name() {
    return "Task " + task.index + " in stage " + info.stage() + "." + info.stageAttempt();
  }

  String place() {
    return "executor " + worker.id + " (" + worker.host + ")";
  }
}
