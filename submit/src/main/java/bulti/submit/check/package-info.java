/** {@code spark-submit --check}: what an application reaches that Bulti lacks. */
@NullMarked
package bulti.submit.check;

import org.jspecify.annotations.NullMarked;
