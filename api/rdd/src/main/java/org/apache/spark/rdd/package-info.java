/** The RDD that stands behind each of the Java API's. */
@NullMarked
package org.apache.spark.rdd;

import org.jspecify.annotations.NullMarked;
