package bulti.driver.event;

/** How a task ended. */
public enum TaskEnding {
  SUCCEEDED,
  /** It threw. */
  FAILED,
  /** A shuffle's output could not be had. */
  FETCH_FAILED,
  /** Its executor was lost. */
  EXECUTOR_LOST,
  /** It was killed, or another attempt had the right to commit. */
  KILLED
}
