/** The driver's side of executors that run in processes of their own. */
@NullMarked
package bulti.driver.remote;

import org.jspecify.annotations.NullMarked;
