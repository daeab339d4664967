/** Lets the JIT compiler specialize the engine's loops to the program's functions. */
@NullMarked
package bulti.executor.jit;

import org.jspecify.annotations.NullMarked;
