/** The requests behind pyspark.sql. */
@NullMarked
package bulti.python.sql;

import org.jspecify.annotations.NullMarked;
