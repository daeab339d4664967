package org.apache.spark.api.java.function;

import bulti.core.function.Unary;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Makes any number of pairs from one value. */
@FunctionalInterface
public interface PairFlatMapFunction<
        T extends @Nullable Object, K extends @Nullable Object, V extends @Nullable Object>
    extends Unary<T, Iterator<Tuple2<K, V>>> {
  @Override
  Iterator<Tuple2<K, V>> call(T value) throws Exception;
}
