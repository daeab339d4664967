/** Delegation tokens and their renewal. */
@NullMarked
package bulti.appmaster.security;

import org.jspecify.annotations.NullMarked;
