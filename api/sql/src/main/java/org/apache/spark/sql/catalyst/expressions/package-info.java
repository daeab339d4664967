/** The classes of rows. */
@NullMarked
package org.apache.spark.sql.catalyst.expressions;

import org.jspecify.annotations.NullMarked;
