/** Files of fixed-length records, and checkpoints. */
@NullMarked
package bulti.io.binary;

import org.jspecify.annotations.NullMarked;
