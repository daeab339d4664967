/** What a driver tells those who watch it: progress, the web pages and the event log. */
@NullMarked
package bulti.driver.event;

import org.jspecify.annotations.NullMarked;
