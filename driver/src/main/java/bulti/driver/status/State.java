package bulti.driver.status;

/** How far a job or a stage has come. */
public enum State {
  PENDING,
  RUNNING,
  SUCCEEDED,
  FAILED,
  /** A stage that never ran, since its output was there already or its job ended first. */
  SKIPPED
}
