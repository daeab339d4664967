package org.apache.spark.deploy;

import bulti.submit.Submit;
import java.util.List;

/** Submits from inside another program's JVM, as Oozie does. Failure is an exception. */
public final class SparkSubmit {
  private SparkSubmit() {}

  public static void main(String[] arguments) {
    try {
      Submit.run(List.of(arguments), System.getenv());
    } catch (Throwable thrown) {
      SparkSubmit.<RuntimeException>rethrow(thrown);
    }
  }

  /** Callers were compiled against a method that declares nothing and throws what main threw. */
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
