/**
 * Parquet. parquet-java has the file's layout, its footer and the rarer encodings; rows are put
 * together from columns, and taken apart into them, here.
 */
@NullMarked
package bulti.sql.files.parquet;

import org.jspecify.annotations.NullMarked;
