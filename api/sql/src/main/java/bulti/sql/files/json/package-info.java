/** JSON: the schema that records suggest, and rows read and written. */
@NullMarked
package bulti.sql.files.json;

import org.jspecify.annotations.NullMarked;
