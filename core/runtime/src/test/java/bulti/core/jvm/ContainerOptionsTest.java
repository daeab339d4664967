package bulti.core.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerOptionsTest {
  @ParameterizedTest
  @CsvSource({"512, 1, 2, 2", "4096, 4, 4, 3", "32768, 1, 8, 2"})
  void threadsFitTheContainerOnANodeOf64Cores(long heap, int cores, int collectors, int compilers)
      throws Exception {
    assertThat(flagsOnALargeNode(heap, cores, List.of("-Xms64m")))
        .containsPattern(" ParallelGCThreads += " + collectors + " ")
        .containsPattern(" CICompilerCount += " + compilers + " ");
  }

  @Test
  void theUsersConcurrentThreadsAreNotOutnumbered() throws Exception {
    assertThat(flagsOnALargeNode(512, 1, List.of("-XX:+UseG1GC", "-XX:ConcGCThreads=4")))
        .containsPattern(" ConcGCThreads += 4 ");
  }

  @Test
  void choicesInAVariableAreNotOverridden() {
    List<String> chosen =
        JvmOptions.withVariables(
            List.of(),
            Map.of("JAVA_TOOL_OPTIONS", "-XX:ActiveProcessorCount=9 -XX:ReservedCodeCacheSize=1g"));
    assertThat(String.join(" ", ContainerOptions.defaults(512, 1, chosen)))
        .contains("-XX:CompressedClassSpaceSize=128m")
        .doesNotContain("ParallelGCThreads", "CICompilerCount", "ReservedCodeCacheSize");
  }

  private static String flagsOnALargeNode(long heap, int cores, List<String> own) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add(ContainerOptions.processors(64));
    command.addAll(ContainerOptions.defaults(heap, cores, own));
    command.addAll(own);
    command.addAll(List.of("-XX:+PrintFlagsFinal", "-version"));
    Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(jvm.waitFor()).as(output).isZero();
    return output;
  }
}
