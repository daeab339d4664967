/** What the formats share: their contract and options, splits, and values as text. */
@NullMarked
package bulti.sql.files.format;

import org.jspecify.annotations.NullMarked;
