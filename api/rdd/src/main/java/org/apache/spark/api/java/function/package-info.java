/** The functions that a program hands to the Java API. */
@NullMarked
package org.apache.spark.api.java.function;

import org.jspecify.annotations.NullMarked;
