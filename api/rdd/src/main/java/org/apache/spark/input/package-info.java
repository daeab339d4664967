/** The values of {@code binaryFiles}. */
@NullMarked
package org.apache.spark.input;

import org.jspecify.annotations.NullMarked;
