/** Sample programs, which {@code bin/run-example} starts by their simple names. */
@NullMarked
package bulti.examples;

import org.jspecify.annotations.NullMarked;
