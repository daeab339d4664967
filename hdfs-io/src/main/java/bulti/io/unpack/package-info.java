/** Gets at the text in files that are compressed or archived, whatever their names say. */
@NullMarked
package bulti.io.unpack;

import org.jspecify.annotations.NullMarked;
