/** Users' functions of columns. */
@NullMarked
package org.apache.spark.sql.expressions;

import org.jspecify.annotations.NullMarked;
