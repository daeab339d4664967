/** Key-value pairs as bytes: the layout that shuffle and spill files share. */
@NullMarked
package bulti.executor.records;

import org.jspecify.annotations.NullMarked;
