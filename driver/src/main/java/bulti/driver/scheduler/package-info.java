/** The scheduler: one single-threaded state machine that does no I/O and runs no user code. */
@NullMarked
package bulti.driver.scheduler;

import org.jspecify.annotations.NullMarked;
