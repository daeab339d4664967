/** The types of columns, and their written forms. */
@NullMarked
package bulti.sql.type;

import org.jspecify.annotations.NullMarked;
