/**
 * Writes a map task's pairs to a data file and its index, and brings a reduce task its share of
 * every map task's.
 */
@NullMarked
package bulti.executor.shuffle;

import org.jspecify.annotations.NullMarked;
