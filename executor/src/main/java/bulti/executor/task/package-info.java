/** Runs attempts: their threads, their scopes and their reports. */
@NullMarked
package bulti.executor.task;

import org.jspecify.annotations.NullMarked;
