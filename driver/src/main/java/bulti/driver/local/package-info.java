/** Local mode: the one executor inside the driver's JVM. */
@NullMarked
package bulti.driver.local;

import org.jspecify.annotations.NullMarked;
