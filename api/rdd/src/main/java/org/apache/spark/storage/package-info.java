/** How persisted RDDs are kept. */
@NullMarked
package org.apache.spark.storage;

import org.jspecify.annotations.NullMarked;
