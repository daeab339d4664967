package org.apache.spark.api.java.function;

import bulti.core.function.Unary;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes any number of records from one value. */
@FunctionalInterface
public interface FlatMapFunction<T extends @Nullable Object, R extends @Nullable Object>
    extends Unary<T, Iterator<R>> {
  @Override
  Iterator<R> call(T value) throws Exception;
}
