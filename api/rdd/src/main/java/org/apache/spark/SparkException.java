package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** A job failed, or the API was misused. It is a checked exception that no method declares. */
public class SparkException extends Exception implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final @Nullable String condition;

  public SparkException(String message) {
    this(message, null);
  }

  public SparkException(String message, @Nullable Throwable cause) {
    this(message, cause, null);
  }

  /** For Bulti's own classes. */
  public SparkException(String message, @Nullable Throwable cause, @Nullable String condition) {
    super(message, cause);
    this.condition = condition;
  }

  @Override
  public @Nullable String getCondition() {
    return condition;
  }
}
