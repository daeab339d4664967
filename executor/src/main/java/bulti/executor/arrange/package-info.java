/**
 * The operators that work by key: they combine or group pairs in tables, and where memory ends,
 * split them into buckets on disk and take each bucket in turn.
 */
@NullMarked
package bulti.executor.arrange;

import org.jspecify.annotations.NullMarked;
