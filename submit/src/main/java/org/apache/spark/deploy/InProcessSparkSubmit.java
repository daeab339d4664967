package org.apache.spark.deploy;

/** The name under which {@code InProcessLauncher} looks for {@link SparkSubmit}. */
public final class InProcessSparkSubmit {
  private InProcessSparkSubmit() {}

  public static void main(String[] arguments) {
    SparkSubmit.main(arguments);
  }
}
