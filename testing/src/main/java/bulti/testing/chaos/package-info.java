/** Seeded faults in a real job on the embedded cluster. It needs Linux. */
@NullMarked
package bulti.testing.chaos;

import org.jspecify.annotations.NullMarked;
