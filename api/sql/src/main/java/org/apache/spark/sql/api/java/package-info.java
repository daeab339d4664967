/** Users' functions of columns, for Java. */
@NullMarked
package org.apache.spark.sql.api.java;

import org.jspecify.annotations.NullMarked;
