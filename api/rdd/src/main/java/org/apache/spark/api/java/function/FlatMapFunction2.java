package org.apache.spark.api.java.function;

import bulti.core.function.Binary;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes any number of records from two values. */
@FunctionalInterface
public interface FlatMapFunction2<
        T1 extends @Nullable Object, T2 extends @Nullable Object, R extends @Nullable Object>
    extends Binary<T1, T2, Iterator<R>> {
  @Override
  Iterator<R> call(T1 first, T2 second) throws Exception;
}
