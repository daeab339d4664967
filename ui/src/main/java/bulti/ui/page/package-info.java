/**
 * The views of an application as HTML, the same for the live pages and for a report. They hold no
 * script, and all text passes through the escaping of the tag builder.
 */
@NullMarked
package bulti.ui.page;

import org.jspecify.annotations.NullMarked;
