/** Rewrites a plan so that it reads and carries less: filters go down, unused columns go. */
@NullMarked
package bulti.sql.optimizer;

import org.jspecify.annotations.NullMarked;
