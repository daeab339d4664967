/** An executor process's copies of the driver's broadcasts and added files. */
@NullMarked
package bulti.executor.broadcast;

import org.jspecify.annotations.NullMarked;
