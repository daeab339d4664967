package bulti.submit;

import java.util.Objects;

/** What this build is, and what it stands in for. */
public final class Version {
  /** The release of Apache Spark whose API Bulti offers. */
  public static final String SPARK = "4.2.1";

  private Version() {}

  /** Tools read the first number after "version" as Spark's, so that one comes first. */
  static String banner() {
    String bulti = Version.class.getPackage().getImplementationVersion();
    return "Spark API version "
        + SPARK
        + ", on Bulti "
        + Objects.requireNonNullElse(bulti, "(unpackaged)")
        + "\nUsing Scala version 2.13, "
        + System.getProperty("java.vm.name")
        + ", "
        + System.getProperty("java.version");
  }
}
