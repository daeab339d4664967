/** The ApplicationMaster's process, and the settings of applications on YARN. */
@NullMarked
package bulti.appmaster;

import org.jspecify.annotations.NullMarked;
