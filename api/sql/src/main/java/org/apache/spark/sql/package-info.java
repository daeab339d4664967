/** Spark's session, Datasets and columns. */
@NullMarked
package org.apache.spark.sql;

import org.jspecify.annotations.NullMarked;
