/** The options with which drivers' and executors' JVMs start. */
@NullMarked
package bulti.core.jvm;

import org.jspecify.annotations.NullMarked;
