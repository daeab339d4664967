/** Cuts a plan into stages and packs them, on the thread that submits a job. */
@NullMarked
package bulti.driver.stage;

import org.jspecify.annotations.NullMarked;
