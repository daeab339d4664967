package org.apache.spark.serializer;

import java.io.Serializable;
import org.apache.spark.SparkConf;

/** With this as {@code spark.serializer}, records need not be {@link Serializable}. */
public class KryoSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1;

  public KryoSerializer(SparkConf conf) {}
}
