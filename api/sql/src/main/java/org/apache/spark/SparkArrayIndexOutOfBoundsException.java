package org.apache.spark;

/** An array column has no element at that index. */
public class SparkArrayIndexOutOfBoundsException extends ArrayIndexOutOfBoundsException
    implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final String condition;

  /** For Bulti's own classes. */
  public SparkArrayIndexOutOfBoundsException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  @Override
  public String getCondition() {
    return condition;
  }
}
