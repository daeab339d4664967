/** Joins the driver's events to the terminal, the web pages and the event log. */
@NullMarked
package bulti.ui;

import org.jspecify.annotations.NullMarked;
