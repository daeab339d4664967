/** The settings of progress, web pages and the event log. */
@NullMarked
package bulti.ui.settings;

import org.jspecify.annotations.NullMarked;
