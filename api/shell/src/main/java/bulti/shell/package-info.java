/** A Java shell in which typed code runs on executors. */
@NullMarked
package bulti.shell;

import org.jspecify.annotations.NullMarked;
