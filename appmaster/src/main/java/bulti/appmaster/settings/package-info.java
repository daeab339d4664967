/** The settings of applications on YARN. */
@NullMarked
package bulti.appmaster.settings;

import org.jspecify.annotations.NullMarked;
