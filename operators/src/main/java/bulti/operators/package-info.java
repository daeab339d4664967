/** The operators and actions that an API offers, composed from the plan's four kinds of node. */
@NullMarked
package bulti.operators;

import org.jspecify.annotations.NullMarked;
