/** The sources, sinks and Hadoop configuration that an API builds on. */
@NullMarked
package bulti.io;

import org.jspecify.annotations.NullMarked;
