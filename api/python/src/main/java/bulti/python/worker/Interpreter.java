package bulti.python.worker;

import java.io.Serializable;

/**
 * The Python in which an application's functions run.
 *
 * @param context tells one context's workers from an earlier one's in the same JVM
 * @param greeting the broadcast that holds the driver's version and its cloudpickle
 */
public record Interpreter(String executable, long context, long greeting) implements Serializable {}
