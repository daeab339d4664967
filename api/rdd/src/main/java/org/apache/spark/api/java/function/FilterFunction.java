package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Tests one value. */
@FunctionalInterface
public interface FilterFunction<T extends @Nullable Object> extends Serializable {
  boolean call(T value) throws Exception;
}
