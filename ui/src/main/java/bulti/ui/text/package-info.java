/** Figures and users' text, made fit to be shown. */
@NullMarked
package bulti.ui.text;

import org.jspecify.annotations.NullMarked;
