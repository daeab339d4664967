/** The names by which an application chooses how its records are serialized. */
@NullMarked
package org.apache.spark.serializer;

import org.jspecify.annotations.NullMarked;
