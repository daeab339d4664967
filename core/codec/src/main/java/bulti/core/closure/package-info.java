/** Ships users' functions by Java serialization, with messages that say what cannot be shipped. */
@NullMarked
package bulti.core.closure;

import org.jspecify.annotations.NullMarked;
