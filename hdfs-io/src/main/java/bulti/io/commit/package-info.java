/** Claiming an output folder, and publishing exactly one attempt at each partition in it. */
@NullMarked
package bulti.io.commit;

import org.jspecify.annotations.NullMarked;
