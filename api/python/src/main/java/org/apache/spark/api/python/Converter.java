package org.apache.spark.api.python;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns a Hadoop format's keys or values into objects that Python can read, or the reverse. */
public interface Converter<T extends @Nullable Object, U extends @Nullable Object>
    extends Serializable {
  U convert(T object);
}
