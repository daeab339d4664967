package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes one record of two. */
@FunctionalInterface
public interface ReduceFunction<T extends @Nullable Object> extends Serializable {
  T call(T first, T second) throws Exception;
}
