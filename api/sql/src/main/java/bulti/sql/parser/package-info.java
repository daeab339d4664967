/** Reads SQL text: queries, expressions and types. */
@NullMarked
package bulti.sql.parser;

import org.jspecify.annotations.NullMarked;
