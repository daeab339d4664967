/** The settings of a session. */
@NullMarked
package bulti.sql.setting;

import org.jspecify.annotations.NullMarked;
