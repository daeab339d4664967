/** Says which keys are the same key, and where they belong, alike in every JVM. */
@NullMarked
package bulti.core.key;

import org.jspecify.annotations.NullMarked;
