/** How a module describes itself to those beneath it. */
@NullMarked
package bulti.core.module;

import org.jspecify.annotations.NullMarked;
