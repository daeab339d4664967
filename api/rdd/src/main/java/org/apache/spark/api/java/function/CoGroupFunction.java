package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes any number of records from a key's values on two sides. */
@FunctionalInterface
public interface CoGroupFunction<
        K extends @Nullable Object,
        V1 extends @Nullable Object,
        V2 extends @Nullable Object,
        R extends @Nullable Object>
    extends Serializable {
  Iterator<R> call(K key, Iterator<V1> left, Iterator<V2> right) throws Exception;
}
