package org.apache.spark.api.java.function;

import bulti.core.function.Unary;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Makes a key and a value from one value. */
@FunctionalInterface
public interface PairFunction<
        T extends @Nullable Object, K extends @Nullable Object, V extends @Nullable Object>
    extends Unary<T, Tuple2<K, V>> {
  @Override
  Tuple2<K, V> call(T value) throws Exception;
}
