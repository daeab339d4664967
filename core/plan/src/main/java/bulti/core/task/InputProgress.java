package bulti.core.task;

/** How far a task has read one of its inputs. It is asked only when the task fails. */
public interface InputProgress {
  /** Whether there is more to read. */
  boolean isOpen();

  /** A sentence that names the input, and the last record given out; empty if none would help. */
  String describe();
}
