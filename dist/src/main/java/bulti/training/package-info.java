/** A run that loads the classes most jobs need, so that the JVM can archive them. */
@NullMarked
package bulti.training;

import org.jspecify.annotations.NullMarked;
