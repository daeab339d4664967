package org.apache.spark.deploy;

import bulti.core.function.Rethrow;
import bulti.submit.Submit;
import java.util.List;

/** Submits from inside another program's JVM, as Oozie does. Failure is an exception. */
public class SparkSubmit {
  public static void main(String[] arguments) {
    try {
      Submit.run(List.of(arguments), System.getenv());
    } catch (Throwable thrown) {
      // Callers were compiled against a method that declares nothing and throws what main threw.
      throw Rethrow.unchecked(thrown);
    }
  }
}
