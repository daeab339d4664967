/** Snapshots of jobs, stages and executors, for a status tracker. */
@NullMarked
package bulti.driver.status;

import org.jspecify.annotations.NullMarked;
