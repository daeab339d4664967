/** The answers of actions that have a time limit. */
@NullMarked
package org.apache.spark.partial;

import org.jspecify.annotations.NullMarked;
