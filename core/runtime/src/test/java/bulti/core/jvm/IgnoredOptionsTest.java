package bulti.core.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IgnoredOptionsTest {
  @TempDir Path folder;

  @Test
  void misspeltAndBygoneOptionsAreFoundAndNoOthers() throws Exception {
    Path file = Files.writeString(folder.resolve("options"), "-Xss2m -XX:+UseZGCC");
    List<String> ignored =
        List.of("-XX:+UseG1GCC", "-XX:MaxPermSize=1g", "-Xnm1g", "--add-open=a/b=c", "@" + file);
    List<String> options =
        new ArrayList<>(
            List.of(
                "-XX:+UseG1GC",
                "-XX:G1NewSizePercent=20",
                "--add-opens",
                "java.base/java.lang=ALL-UNNAMED",
                "-javaagent:only-on-the-nodes.jar",
                "@only-on-the-nodes",
                "-Dany=thing"));
    options.addAll(ignored);
    assertThat(IgnoredOptions.among(options)).isEqualTo(ignored);
  }

  @Test
  void askingWritesNoLogAndStartsNoRecording() {
    assertThat(
            IgnoredOptions.among(
                List.of(
                    "-Xlog:gc:" + folder.resolve("gc.log"),
                    "-XX:StartFlightRecording=filename=" + folder.resolve("run.jfr"))))
        .isEmpty();
    assertThat(folder).isEmptyDirectory();
  }
}
