/** What a face holds: a session's state, and the relations made in it. */
@NullMarked
package bulti.sql.session;

import org.jspecify.annotations.NullMarked;
