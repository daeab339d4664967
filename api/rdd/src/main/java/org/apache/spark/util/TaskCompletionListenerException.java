package org.apache.spark.util;

/** A {@link TaskCompletionListener} threw, which fails its task. */
public class TaskCompletionListenerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TaskCompletionListenerException(Throwable cause) {
    super(cause);
  }
}
