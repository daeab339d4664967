package org.apache.spark.api.java;

import org.apache.spark.rdd.RDD;
import scala.reflect.ClassTag;

/** {@link JavaRDD}'s static methods, where programs compiled by scalac look for them. */
public final class JavaRDD$ {
  public static final JavaRDD$ MODULE$ = new JavaRDD$();

  private JavaRDD$() {}

  public <T> JavaRDD<T> fromRDD(RDD<T> rdd, ClassTag<T> tag) {
    return JavaRDD.fromRDD(rdd, tag);
  }

  public <T> RDD<T> toRDD(JavaRDD<T> rdd) {
    return JavaRDD.toRDD(rdd);
  }
}
