/** Sorts pairs by key without decoding their values, in runs that are merged where memory ends. */
@NullMarked
package bulti.executor.sort;

import org.jspecify.annotations.NullMarked;
