/** The engine as an API sees it: jobs, persistence, shared variables and status. */
@NullMarked
package bulti.driver;

import org.jspecify.annotations.NullMarked;
