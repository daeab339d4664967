package bulti.core.task;

/** How far a task has read one of its inputs. It is asked only when the task fails. */
public interface InputProgress {
  /** Whether there is more to read. */
  boolean isOpen();

  /**
   * A sentence that names the input and a record in it; empty if none would help.
   *
   * @param record its number from 1, or 0 for the last that was given out
   */
  String describe(long record);
}
