/**
 * The one seam between Bulti and file systems: the JDK for plain local files, Hadoop for the rest.
 */
@NullMarked
package bulti.io.store;

import org.jspecify.annotations.NullMarked;
