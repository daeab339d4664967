/** The YARN client: stages an application, submits it and follows it to its end. */
@NullMarked
package bulti.submit.yarn;

import org.jspecify.annotations.NullMarked;
