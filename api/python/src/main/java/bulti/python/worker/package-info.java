/** The Python processes that run an executor's Python functions. */
@NullMarked
package bulti.python.worker;

import org.jspecify.annotations.NullMarked;
