/** Reading and writing text. */
@NullMarked
package bulti.io.text;

import org.jspecify.annotations.NullMarked;
