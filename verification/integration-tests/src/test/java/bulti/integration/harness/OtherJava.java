package bulti.integration.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** The JDKs that are installed beside this one. */
public final class OtherJava {
  private OtherJava() {}

  /** The home of this release. Without one the test is skipped. */
  public static Path home(int feature) throws IOException {
    Path own = Path.of(System.getProperty("java.home"));
    if (Runtime.version().feature() == feature) {
      return own;
    }
    for (File home : own.getParent().toFile().listFiles()) {
      Path release = home.toPath().resolve("release");
      if (Files.exists(release)
          && Files.readString(release).contains("JAVA_VERSION=\"" + feature)) {
        return home.toPath();
      }
    }
    return Assumptions.abort("No Java " + feature + " is installed beside this JVM.");
  }
}
