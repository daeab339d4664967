package org.apache.spark;

import java.util.NoSuchElementException;

/** The session has no such setting. */
public class SparkNoSuchElementException extends NoSuchElementException implements SparkThrowable {
  private static final long serialVersionUID = 1;

  private final String condition;

  /** For Bulti's own classes. */
  public SparkNoSuchElementException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  @Override
  public String getCondition() {
    return condition;
  }
}
