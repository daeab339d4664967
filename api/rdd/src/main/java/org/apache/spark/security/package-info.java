/** The service through which jars supply delegation tokens. */
@NullMarked
package org.apache.spark.security;

import org.jspecify.annotations.NullMarked;
