/** CSV: its dialects, the types of its columns, and its rows read and written. */
@NullMarked
package bulti.sql.files.csv;

import org.jspecify.annotations.NullMarked;
