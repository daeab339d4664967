package org.apache.spark;

/** Ends a task that has been cancelled. */
public class TaskKilledException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  public TaskKilledException() {
    this("unknown reason");
  }

  public TaskKilledException(String reason) {
    super(reason);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
