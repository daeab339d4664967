package org.apache.spark;

/** A function threw on the driver, while it merged the results of tasks. */
public class SparkDriverExecutionException extends SparkException {
  private static final long serialVersionUID = 1;

  public SparkDriverExecutionException(Throwable cause) {
    super("Execution error while the driver merged the tasks' results: " + cause, cause);
  }
}
