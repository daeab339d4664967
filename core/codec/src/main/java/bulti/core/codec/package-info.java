/** Turns records into bytes and back. */
@NullMarked
package bulti.core.codec;

import org.jspecify.annotations.NullMarked;
