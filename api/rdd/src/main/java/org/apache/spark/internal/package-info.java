/** Logging, which libraries written for Spark mix in. */
@NullMarked
package org.apache.spark.internal;

import org.jspecify.annotations.NullMarked;
