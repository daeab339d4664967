/** Resolves names and types, and builds the logical plan one step at a time. */
@NullMarked
package bulti.sql.analysis;

import org.jspecify.annotations.NullMarked;
