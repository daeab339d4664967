package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Does something with each partition. */
@FunctionalInterface
public interface ForeachPartitionFunction<T extends @Nullable Object> extends Serializable {
  void call(Iterator<T> records) throws Exception;
}
