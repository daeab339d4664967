package org.apache.spark;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Marks the API's own exceptions. Only those of a query have an error condition. */
public interface SparkThrowable {
  @Nullable String getCondition();

  default @Nullable String getErrorClass() {
    return getCondition();
  }

  default @Nullable String getSqlState() {
    return null;
  }

  default boolean isInternalError() {
    return false;
  }

  default Map<String, String> getMessageParameters() {
    return Map.of();
  }
}
