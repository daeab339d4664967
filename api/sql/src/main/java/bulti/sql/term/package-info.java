/** Expressions whose names and types are resolved, and their evaluation. */
@NullMarked
package bulti.sql.term;

import org.jspecify.annotations.NullMarked;
