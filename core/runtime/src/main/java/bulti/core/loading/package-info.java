/** Loads an application's classes and runs its main method. */
@NullMarked
package bulti.core.loading;

import org.jspecify.annotations.NullMarked;
