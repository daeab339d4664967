/** The types of columns. */
@NullMarked
package org.apache.spark.sql.types;

import org.jspecify.annotations.NullMarked;
