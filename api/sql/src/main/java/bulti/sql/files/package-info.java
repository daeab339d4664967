/** Files of rows as tables: reading a folder into a plan, and saving a plan into a folder. */
@NullMarked
package bulti.sql.files;

import org.jspecify.annotations.NullMarked;
