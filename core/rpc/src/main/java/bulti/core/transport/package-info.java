/** Carries calls on plain interfaces between the processes of one application. */
@NullMarked
package bulti.core.transport;

import org.jspecify.annotations.NullMarked;
