package bulti.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DriverJvmTest {
  private static final List<String> DRIVER =
      List.of(
          "--master=yarn",
          "--driver-memory=4g",
          "--driver-java-options=-Da='b c'",
          "--conf=spark.driver.defaultJavaOptions=-Da=default",
          "--driver-class-path=/first",
          "--driver-default-class-path=/last",
          "--driver-library-path=/native",
          "app.jar");

  @Test
  void aDriverInThisJvmGetsItsSettings() {
    DriverJvm jvm = DriverJvm.of(DRIVER, Map.of("SPARK_SUBMIT_OPTS", "-Da=variable"));
    assertThat(jvm.options())
        .contains("-Xmx4096m")
        .endsWith("-Da=variable", "-Da=default", "-Da=b c");
    assertThat(jvm.classPath()).isEqualTo("/first:/last");
    assertThat(jvm.libraryPath()).isEqualTo("/native");
  }

  @Test
  void theSubmitterOfAClusterDriverStaysSmall() {
    DriverJvm jvm = DriverJvm.of(DRIVER, Map.of("DEPLOY_MODE", "cluster"));
    assertThat(jvm.options()).contains("-Xmx512m").doesNotContain("-Da=b c");
    assertThat(jvm.classPath()).isEmpty();
  }

  @Test
  void theMachinesCollectorWinsButNotItsHeap() {
    DriverJvm jvm = DriverJvm.of(DRIVER, Map.of("BULTI_JAVA_TOOL_OPTIONS", "-XX:+UseZGC -Xmx64m"));
    assertThat(jvm.options()).contains("-Xmx4096m").doesNotContain("-XX:+UseParallelGC");
  }
}
