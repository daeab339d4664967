/** What is done to single values: casts, order, text, decimals, dates and times. */
@NullMarked
package bulti.sql.value;

import org.jspecify.annotations.NullMarked;
