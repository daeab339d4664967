/** Buffers for the per-record path. */
@NullMarked
package bulti.core.bytes;

import org.jspecify.annotations.NullMarked;
