/** What users implement in Java or Scala for their Python programs. */
@NullMarked
package org.apache.spark.api.python;

import org.jspecify.annotations.NullMarked;
