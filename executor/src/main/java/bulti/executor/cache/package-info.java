/**
 * Cached partitions at every storage level: as objects, as bytes on or off the heap, on disk, and
 * on other executors.
 */
@NullMarked
package bulti.executor.cache;

import org.jspecify.annotations.NullMarked;
