/**
 * What an application has done so far, gathered from its events in bounded memory. Whoever reads or
 * changes any of it holds the lock of its {@code ApplicationStatus}.
 */
@NullMarked
package bulti.driver.status;

import org.jspecify.annotations.NullMarked;
