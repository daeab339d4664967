/**
 * An executor, assembled from its parts in the same way for local mode and for a process of its
 * own.
 */
@NullMarked
package bulti.executor;

import org.jspecify.annotations.NullMarked;
