/** Sources and sinks over Hadoop's input and output formats, of both its APIs. */
@NullMarked
package bulti.io.format;

import org.jspecify.annotations.NullMarked;
