/** Text files as a table of one column. */
@NullMarked
package bulti.sql.files.text;

import org.jspecify.annotations.NullMarked;
