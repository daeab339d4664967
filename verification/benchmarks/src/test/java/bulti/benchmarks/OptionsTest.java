package bulti.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.benchmarks.jobs.Workload;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class OptionsTest {
  @Test
  void jobsAreChosenByNameOrKind() {
    Options options =
        Options.parse(
            "k-means", "--runs", "5", "overhead", "--engines=bulti", "--yarn", "--scale", "0.5");
    assertThat(options)
        .isEqualTo(
            new Options(
                List.of(Workload.K_MEANS, Workload.TINY_JOBS, Workload.HELLO),
                List.of(BenchmarkedEngine.BULTI),
                5,
                0.5,
                2,
                4096,
                true,
                List.of()));
  }

  @Test
  void usageNamesEveryKind() {
    for (Workload.Kind kind : Workload.Kind.values()) {
      String name = kind.name().toLowerCase(Locale.ROOT);
      assertThat(Options.USAGE).contains(" " + name + ",");
      assertThat(Options.parse(name).jobs()).isNotEmpty().allMatch(job -> job.kind() == kind);
    }
  }

  @Test
  void badArgumentsAreNamed() {
    assertThatThrownBy(() -> Options.parse("sorting")).hasMessage("No job is called sorting.");
    assertThatThrownBy(() -> Options.parse("--engines", "flink"))
        .hasMessage("No engine is called flink.");
    assertThatThrownBy(() -> Options.parse("--runs", "0")).hasMessage("--runs cannot be 0.");
    assertThatThrownBy(() -> Options.parse("--fast")).hasMessageContaining("--fast");
  }
}
