/** The plan: datasets, the four kinds of operator that make them, and the part a stage ships. */
@NullMarked
package bulti.core.plan;

import org.jspecify.annotations.NullMarked;
