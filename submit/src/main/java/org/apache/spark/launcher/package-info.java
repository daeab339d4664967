/** Starts and follows applications from another Java program. */
@NullMarked
package org.apache.spark.launcher;

import org.jspecify.annotations.NullMarked;
