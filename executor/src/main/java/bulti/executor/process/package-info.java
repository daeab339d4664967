/** The process around an executor: how it joins its driver, and how it ends. */
@NullMarked
package bulti.executor.process;

import org.jspecify.annotations.NullMarked;
