/**
 * Codecs and checks that notice a file that was cut short, where Hadoop's take it for a shorter
 * file.
 */
@NullMarked
package bulti.io.compress;

import org.jspecify.annotations.NullMarked;
