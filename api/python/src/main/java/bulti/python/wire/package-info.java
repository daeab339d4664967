/** Private sockets to Python processes, and the pickles that cross them. */
@NullMarked
package bulti.python.wire;

import org.jspecify.annotations.NullMarked;
