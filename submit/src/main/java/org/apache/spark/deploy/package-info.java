/** The classes that schedulers call to submit from inside their own JVM. */
@NullMarked
package org.apache.spark.deploy;

import org.jspecify.annotations.NullMarked;
