/** The driver's side of the pyspark package: the bridge, and the requests that it answers. */
@NullMarked
package bulti.python;

import org.jspecify.annotations.NullMarked;
