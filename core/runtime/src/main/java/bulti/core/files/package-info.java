/** Files that an application adds: fetching, packing and unpacking them. */
@NullMarked
package bulti.core.files;

import org.jspecify.annotations.NullMarked;
