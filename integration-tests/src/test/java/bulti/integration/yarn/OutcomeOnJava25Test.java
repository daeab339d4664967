package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Submit;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;

/** The same outcomes on a JVM that has no security manager. It is looked for beside this one. */
@Tag("slow")
class OutcomeOnJava25Test extends OutcomeTest {
  @Override
  Submit submit() throws IOException {
    for (File home : Path.of(System.getProperty("java.home")).getParent().toFile().listFiles()) {
      Path release = home.toPath().resolve("release");
      if (Files.exists(release) && Files.readString(release).contains("JAVA_VERSION=\"25")) {
        return super.submit()
            .env("JAVA_HOME", home.toString())
            .conf("spark.yarn.appMasterEnv.JAVA_HOME", home);
      }
    }
    return Assumptions.abort("No Java 25 is installed beside this JVM.");
  }

  @Override
  List<String> runs() throws IOException {
    assertThat(super.runs()).containsOnly("25");
    return super.runs();
  }
}
