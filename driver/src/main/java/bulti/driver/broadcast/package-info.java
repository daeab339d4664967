/** The driver's side of broadcasts and of added files, archives and jars. */
@NullMarked
package bulti.driver.broadcast;

import org.jspecify.annotations.NullMarked;
