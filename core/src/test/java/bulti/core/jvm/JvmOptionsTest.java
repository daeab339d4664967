package bulti.core.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmOptionsTest {
  @ParameterizedTest
  @CsvSource({"96, 32", "512, 128", "4096, 256", "65536, 1024"})
  void theHeapIsSizedAtTheStart(long heap, long young) {
    assertThat(JvmOptions.forHeap(heap, List.of()))
        .contains(
            "-XX:+UseParallelGC", "-Xms" + heap + "m", "-Xmx" + heap + "m", "-Xmn" + young + "m");
  }

  @Test
  void anotherCollectorSizesItsOwnYoungGeneration() {
    assertThat(JvmOptions.forHeap(1024, List.of("-XX:+UseG1GC")))
        .endsWith("-XX:+UseG1GC")
        .contains("-Xmx1024m")
        .doesNotContain("-XX:+UseParallelGC")
        .noneMatch(option -> option.startsWith("-Xmn"));
  }

  @Test
  void aSmallerHeapOfTheUsersIsNotContradicted() {
    assertThat(JvmOptions.forHeap(8192, List.of("-Xmx256m")))
        .filteredOn(option -> option.startsWith("-Xm"))
        .containsExactly("-Xmx256m");
  }

  @Test
  void theUsersGenerationsAreKept() {
    assertThat(JvmOptions.forHeap(1024, List.of("-Xms512m", "-XX:NewRatio=1")))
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
