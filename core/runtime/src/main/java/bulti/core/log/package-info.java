/** Logging that costs nothing until a line is written. */
@NullMarked
package bulti.core.log;

import org.jspecify.annotations.NullMarked;
