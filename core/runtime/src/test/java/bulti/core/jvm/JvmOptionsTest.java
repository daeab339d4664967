package bulti.core.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmOptionsTest {
  @ParameterizedTest
  @CsvSource({"96, 32", "512, 128", "4096, 256", "65536, 1024"})
  void theHeapIsSizedAtTheStart(long heap, long young) {
    assertThat(forHeap(heap, List.of()))
        .contains("-XX:+UseParallelGC", "-Xmx" + heap + "m", "-Xmn" + young + "m");
  }

  @Test
  void aHeapStartsAtItsFullSize() throws Exception {
    assertThat(flagsOfAJvm(512)).containsPattern("InitialHeapSize += " + (512 << 20) + " ");
  }

  @Test
  void aJvmStartsWithAHeapOf64GibibytesOnAnyMachine() throws Exception {
    assertThat(flagsOfAJvm(1 << 16)).containsPattern("MaxHeapSize += " + (1L << 36) + " ");
  }

  private static List<String> forHeap(long heap, List<String> own) {
    List<String> options = new ArrayList<>(JvmOptions.defaults(heap, own));
    options.addAll(own);
    return options;
  }

  private static String flagsOfAJvm(long heap) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(forHeap(heap, List.of("-XX:+PrintFlagsFinal", "-version")));
    Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(jvm.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void anotherCollectorSizesItsOwnYoungGeneration() {
    assertThat(forHeap(1024, List.of("-XX:+UseG1GC")))
        .endsWith("-XX:+UseG1GC")
        .contains("-Xmx1024m")
        .doesNotContain("-XX:+UseParallelGC")
        .noneMatch(option -> option.startsWith("-Xmn"));
  }

  @Test
  void aSmallerHeapOfTheUsersIsNotContradicted() {
    assertThat(forHeap(8192, List.of("-Xmx256m")))
        .filteredOn(option -> option.startsWith("-Xm"))
        .containsExactly("-Xmx256m");
  }

  @Test
  void theUsersGenerationsAreKept() {
    assertThat(forHeap(1024, List.of("-Xms512m", "-XX:NewRatio=1")))
        .filteredOn(option -> option.startsWith("-Xm"))
        .containsExactly("-Xmx1024m", "-Xms512m");
  }

  @Test
  void quotesGroupAndNothingIsExpanded() {
    assertThat(JvmOptions.split("  -Da=\"x \\\"y\\\" $HOME `z`\"\t'-Db=c\\d'\n-De=f\\ g \"\" "))
        .containsExactly("-Da=x \"y\" $HOME `z`", "-Db=c\\d", "-De=f g", "");
  }

  @Test
  void anOpenQuoteIsRefused() {
    assertThatThrownBy(() -> JvmOptions.split("-Da='b")).hasMessageContaining("never closed");
  }
}
