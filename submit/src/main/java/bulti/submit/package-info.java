/** Takes a spark-submit command line to a running application. */
@NullMarked
package bulti.submit;

import org.jspecify.annotations.NullMarked;
