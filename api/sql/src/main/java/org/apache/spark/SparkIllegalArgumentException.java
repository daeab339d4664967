package org.apache.spark;

/** An argument or an option has a value that it cannot have. */
public class SparkIllegalArgumentException extends IllegalArgumentException
    implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final String condition;

  /** For Bulti's own classes. */
  public SparkIllegalArgumentException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  @Override
  public String getCondition() {
    return condition;
  }
}
