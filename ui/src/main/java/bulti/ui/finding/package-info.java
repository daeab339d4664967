/** Reads an application's figures for the user: what slowed it, on which line, and what to try. */
@NullMarked
package bulti.ui.finding;

import org.jspecify.annotations.NullMarked;
