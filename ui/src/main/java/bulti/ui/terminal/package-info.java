/** What standard error shows: a progress bar while stages run, and a table at the end. */
@NullMarked
package bulti.ui.terminal;

import org.jspecify.annotations.NullMarked;
