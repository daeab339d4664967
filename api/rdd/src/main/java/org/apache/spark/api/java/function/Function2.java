package org.apache.spark.api.java.function;

import bulti.core.function.Binary;
import org.jspecify.annotations.Nullable;

/** A function of two values. */
@FunctionalInterface
public interface Function2<
        T1 extends @Nullable Object, T2 extends @Nullable Object, R extends @Nullable Object>
    extends Binary<T1, T2, R> {
  @Override
  R call(T1 first, T2 second) throws Exception;
}
