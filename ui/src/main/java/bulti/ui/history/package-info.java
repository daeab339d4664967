/**
 * The event log, in the format that Spark's History Server reads: writing it, and reading it back
 * as events.
 */
@NullMarked
package bulti.ui.history;

import org.jspecify.annotations.NullMarked;
