/** What a container is given: its size, its files and its command. */
@NullMarked
package bulti.appmaster.launch;

import org.jspecify.annotations.NullMarked;
