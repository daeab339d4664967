/** The built-in operators and functions, and the coercion of their arguments. */
@NullMarked
package bulti.sql.function;

import org.jspecify.annotations.NullMarked;
