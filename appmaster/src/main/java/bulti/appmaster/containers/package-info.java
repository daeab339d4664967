/** An application's executors as the ApplicationMaster and the driver each hold them. */
@NullMarked
package bulti.appmaster.containers;

import org.jspecify.annotations.NullMarked;
