package org.apache.spark.sql.api.java;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of no columns. */
@FunctionalInterface
public interface UDF0<R extends @Nullable Object> extends Serializable {
  R call() throws Exception;
}
