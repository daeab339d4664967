/** Read-only values that each executor fetches once. */
@NullMarked
package org.apache.spark.broadcast;

import org.jspecify.annotations.NullMarked;
