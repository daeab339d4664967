/** What code that runs inside a task can see of it. */
@NullMarked
package bulti.core.task;

import org.jspecify.annotations.NullMarked;
