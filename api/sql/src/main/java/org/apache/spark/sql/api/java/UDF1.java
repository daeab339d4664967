package org.apache.spark.sql.api.java;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one column. */
@FunctionalInterface
public interface UDF1<T1 extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  R call(T1 t1) throws Exception;
}
