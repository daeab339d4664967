/** How a driver comes by its executors. */
@NullMarked
package bulti.driver.supply;

import org.jspecify.annotations.NullMarked;
