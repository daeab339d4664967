/** The failure of SQL text. */
@NullMarked
package org.apache.spark.sql.catalyst.parser;

import org.jspecify.annotations.NullMarked;
