/** An application's settings, and their declarations with types and defaults. */
@NullMarked
package bulti.core.settings;

import org.jspecify.annotations.NullMarked;
