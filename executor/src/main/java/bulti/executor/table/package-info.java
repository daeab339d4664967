/**
 * Hash tables over encoded keys, for combining and grouping. Cache misses are their cost, so short
 * keys and numbers sit in the entry itself, and probes are made in batches.
 */
@NullMarked
package bulti.executor.table;

import org.jspecify.annotations.NullMarked;
