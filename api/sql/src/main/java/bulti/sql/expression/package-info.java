/** Expressions and queries as they were written, before any name is looked up. */
@NullMarked
package bulti.sql.expression;

import org.jspecify.annotations.NullMarked;
