/** Accumulators, statistics and task listeners, in the package where Spark has them. */
@NullMarked
package org.apache.spark.util;

import org.jspecify.annotations.NullMarked;
