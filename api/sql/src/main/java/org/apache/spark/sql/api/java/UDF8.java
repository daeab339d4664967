package org.apache.spark.sql.api.java;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of eight columns. */
@FunctionalInterface
public interface UDF8<
        T1 extends @Nullable Object,
        T2 extends @Nullable Object,
        T3 extends @Nullable Object,
        T4 extends @Nullable Object,
        T5 extends @Nullable Object,
        T6 extends @Nullable Object,
        T7 extends @Nullable Object,
        T8 extends @Nullable Object,
        R extends @Nullable Object>
    extends Serializable {
  R call(T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8) throws Exception;
}
