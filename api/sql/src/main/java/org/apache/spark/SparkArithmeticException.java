package org.apache.spark;

/** An overflow, or a division by zero. */
public class SparkArithmeticException extends ArithmeticException implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final String condition;

  /** For Bulti's own classes. */
  public SparkArithmeticException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  @Override
  public String getCondition() {
    return condition;
  }
}
