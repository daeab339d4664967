/** A session's temporary views. */
@NullMarked
package org.apache.spark.sql.catalog;

import org.jspecify.annotations.NullMarked;
