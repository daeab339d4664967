package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;

/** Sets Kryo up for the application's classes. Name it in {@code spark.kryo.registrator}. */
public interface KryoRegistrator {
  void registerClasses(Kryo kryo);
}
