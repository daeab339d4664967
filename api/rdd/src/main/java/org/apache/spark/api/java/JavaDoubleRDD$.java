package org.apache.spark.api.java;

import org.apache.spark.rdd.RDD;

/** {@link JavaDoubleRDD}'s static methods, where programs compiled by scalac look for them. */
public final class JavaDoubleRDD$ {
  public static final JavaDoubleRDD$ MODULE$ = new JavaDoubleRDD$();

  private JavaDoubleRDD$() {}

  public JavaDoubleRDD fromRDD(RDD<Object> rdd) {
    return JavaDoubleRDD.fromRDD(rdd);
  }

  public RDD<Object> toRDD(JavaDoubleRDD rdd) {
    return JavaDoubleRDD.toRDD(rdd);
  }
}
