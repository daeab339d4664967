package bulti.driver.scheduler;

import bulti.driver.event.TaskInfo;
import org.jspecify.annotations.Nullable;

/** One launch of a task, from its placement to its report. */
final class Attempt {
  final TaskSet tasks;
  final Task task;
  final Worker worker;
  final TaskInfo info;

  /** Why nothing that it reports will count, once that is so. */
  @Nullable String disowned;

  boolean ended;

  Attempt(TaskSet tasks, Task task, Worker worker, TaskInfo info) {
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
