package org.apache.spark.api.java.function;

import bulti.core.function.Unary;
import org.jspecify.annotations.Nullable;

/** A function of one value. */
@FunctionalInterface
public interface Function<T extends @Nullable Object, R extends @Nullable Object>
    extends Unary<T, R> {
  @Override
  R call(T value) throws Exception;
}
