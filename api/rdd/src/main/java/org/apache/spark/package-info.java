/**
 * Spark's context, settings, partitioners and exceptions, as programs compiled for Spark link them.
 */
@NullMarked
package org.apache.spark;

import org.jspecify.annotations.NullMarked;
