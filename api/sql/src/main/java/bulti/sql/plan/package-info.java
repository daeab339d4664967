/** The logical plan: resolved relational steps over sources of rows. */
@NullMarked
package bulti.sql.plan;

import org.jspecify.annotations.NullMarked;
