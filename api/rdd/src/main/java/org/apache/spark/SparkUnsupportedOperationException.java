package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** The operation is not defined for this RDD, as {@code first} is not for an empty one. */
public class SparkUnsupportedOperationException extends UnsupportedOperationException
    implements SparkThrowable {
  private static final long serialVersionUID = 1;

  public SparkUnsupportedOperationException(String message) {
    super(message);
  }

  @Override
  public @Nullable String getCondition() {
    return null;
  }
}
