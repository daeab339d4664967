package org.apache.spark;

/** A value does not fit its column or its function. */
public class SparkRuntimeException extends RuntimeException implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final String condition;

  /** For Bulti's own classes. */
  public SparkRuntimeException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  @Override
  public String getCondition() {
    return condition;
  }
}
