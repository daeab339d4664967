package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.OtherJava;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** The same outcomes on a JVM that has no security manager. It is looked for beside this one. */
@Tag("slow")
class OutcomeOnJava25Test extends OutcomeTest {
  @Override
  Submit submit(String mode) throws IOException {
    Path home = OtherJava.home(25);
    return super.submit(mode)
        .env("JAVA_HOME", home.toString())
        .conf("spark.yarn.appMasterEnv.JAVA_HOME", home)
        .conf("spark.executorEnv.JAVA_HOME", home);
  }

  @Override
  List<String> runs() throws IOException {
    assertThat(super.runs()).containsOnly("25");
    return super.runs();
  }
}
