package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of nothing. */
@FunctionalInterface
public interface Function0<R extends @Nullable Object> extends Serializable {
  R call() throws Exception;
}
