/** The one memory budget that an executor's cache, tables, sort buffers and fetches share. */
@NullMarked
package bulti.executor.memory;

import org.jspecify.annotations.NullMarked;
