package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes one partition from another. */
@FunctionalInterface
public interface MapPartitionsFunction<T extends @Nullable Object, U extends @Nullable Object>
    extends Serializable {
  Iterator<U> call(Iterator<T> records) throws Exception;
}
