package org.apache.spark.internal;

import org.jspecify.annotations.Nullable;

/** A value in a log message, with the name under which it enters the diagnostic context. */
public record MDC(LogKey key, @Nullable Object value) {
  public static MDC of(LogKey key, @Nullable Object value) {
    return new MDC(key, value);
  }
}
