package org.apache.spark.api.java.function;

import bulti.core.function.Unary;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes any number of numbers from one value. */
@FunctionalInterface
public interface DoubleFlatMapFunction<T extends @Nullable Object>
    extends Unary<T, Iterator<Double>> {
  @Override
  Iterator<Double> call(T value) throws Exception;
}
