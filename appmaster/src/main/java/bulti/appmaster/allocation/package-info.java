/** Decides which containers to ask for and what the end of one means. It does no I/O. */
@NullMarked
package bulti.appmaster.allocation;

import org.jspecify.annotations.NullMarked;
