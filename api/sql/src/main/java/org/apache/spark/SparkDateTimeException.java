package org.apache.spark;

import java.time.DateTimeException;

/** A text or a number is no date or time. */
public class SparkDateTimeException extends DateTimeException implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final String condition;

  /** For Bulti's own classes. */
  public SparkDateTimeException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  @Override
  public String getCondition() {
    return condition;
  }
}
