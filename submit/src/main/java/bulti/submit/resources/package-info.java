/** Finds the jars, files and packages that an application names. */
@NullMarked
package bulti.submit.resources;

import org.jspecify.annotations.NullMarked;
