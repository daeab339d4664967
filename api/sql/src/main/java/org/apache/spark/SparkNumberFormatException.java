package org.apache.spark;

/** A text that is cast to a number is none. */
public class SparkNumberFormatException extends NumberFormatException implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final String condition;

  /** For Bulti's own classes. */
  public SparkNumberFormatException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  @Override
  public String getCondition() {
    return condition;
  }
}
