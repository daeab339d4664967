package org.apache.spark.sql;

import org.apache.spark.sql.catalyst.expressions.GenericRow;
import org.jspecify.annotations.Nullable;

/** Makes rows, for Java. */
public class RowFactory {

  public static Row create(@Nullable Object... values) {
    return new GenericRow(values);
  }
}
