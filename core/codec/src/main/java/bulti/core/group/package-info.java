/** The values of one key, as a grouping hands them to users. */
@NullMarked
package bulti.core.group;

import org.jspecify.annotations.NullMarked;
