/** What stands between Spark's SQL classes and the relational engine. */
@NullMarked
package bulti.api.sql;

import org.jspecify.annotations.NullMarked;
