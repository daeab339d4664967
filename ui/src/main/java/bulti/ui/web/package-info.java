/** The driver's read-only web server, and who may see what through it. */
@NullMarked
package bulti.ui.web;

import org.jspecify.annotations.NullMarked;
