/** Failures of queries, each with the name that Spark gives its condition. */
@NullMarked
package bulti.sql.error;

import org.jspecify.annotations.NullMarked;
