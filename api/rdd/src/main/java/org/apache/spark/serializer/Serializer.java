package org.apache.spark.serializer;

/** A value of {@code spark.serializer}. That setting alone decides how records are encoded. */
public abstract class Serializer {
  public Serializer() {}
}
