/** Reads flags, properties files and the environment into settings. */
@NullMarked
package bulti.submit.options;

import org.jspecify.annotations.NullMarked;
