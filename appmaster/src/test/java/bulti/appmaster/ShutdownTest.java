package bulti.appmaster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A signal shows only by the name of a class of the JDK's, which a later release may change. */
class ShutdownTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void hookTellsASignalFromAnExit(boolean signal) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Child.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader said = child.inputReader(StandardCharsets.UTF_8)) {
      assertThat(said.readLine()).isEqualTo("ending: false");
      if (signal) {
        child.toHandle().destroy();
      } else {
        child.getOutputStream().close();
      }
      assertThat(said.readLine()).isEqualTo("ending: true, by signal: " + signal);
    } finally {
      child.destroyForcibly();
    }
  }

  /** Exits when its input ends. */
  static final class Child {
    private Child() {}

    public static void main(String[] arguments) throws IOException {
      Runnable hook =
          () ->
              System.out.println(
                  "ending: " + Shutdown.hasBegun() + ", by signal: " + Shutdown.isBySignal());
      Runtime.getRuntime().addShutdownHook(new Thread(hook));
      System.out.println("ending: " + Shutdown.hasBegun());
      System.exit(System.in.readAllBytes().length);
    }
  }
}
