/** What stands behind Spark's classes: the running context, the static holders and the adapters. */
@NullMarked
package bulti.api;

import org.jspecify.annotations.NullMarked;
