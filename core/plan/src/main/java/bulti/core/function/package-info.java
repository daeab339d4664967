/** The shapes of the code that a plan carries. */
@NullMarked
package bulti.core.function;

import org.jspecify.annotations.NullMarked;
