/** Lowers a logical plan to the operators that run it. */
@NullMarked
package bulti.sql.execution;

import org.jspecify.annotations.NullMarked;
