/** An application's executors as the ApplicationMaster and the driver each hold them. */
@NullMarked
package bulti.appmaster.fleet;

import org.jspecify.annotations.NullMarked;
