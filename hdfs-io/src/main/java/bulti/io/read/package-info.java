/**
 * What all sources share: finding files, cutting them into splits, and reporting what cannot be
 * read.
 */
@NullMarked
package bulti.io.read;

import org.jspecify.annotations.NullMarked;
