package org.apache.spark.serializer;

import java.io.Serializable;
import org.apache.spark.SparkConf;

/**
 * The default {@code spark.serializer}: records arrive as Java serialization would deliver them.
 */
public class JavaSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1;

  public JavaSerializer(SparkConf conf) {}
}
