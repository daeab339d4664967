/** Estimates how much heap objects take. */
@NullMarked
package bulti.core.size;

import org.jspecify.annotations.NullMarked;
