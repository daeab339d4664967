package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class FailureCausesTest {
  private static final class Rates {
    static final int BASE = Integer.parseInt("no number");
  }

  @Test
  void aJobsFailureGivesWhatItsFirstAttemptThrew() {
    try (Watched run = new Watched("local[1,2]")) {
      assertThatThrownBy(() -> run.numbers(1, 1).map(n -> n + Rates.BASE).count())
          .hasMessageContainingAll(
              "NoClassDefFoundError",
              "The first attempt threw java.lang.ExceptionInInitializerError, caused by java.lang.NumberFormatException: For input string: \"no number\"",
              "FailureCausesTest.java:");
    }
  }

  @Test
  void restGivesAnExecutorsThreadsInSparksShape() throws Exception {
    try (Watched run = new Watched("local[1]")) {
      run.catchUp();
      assertThat(run.rest("executors/driver/threads"))
          .anySatisfy(
              thread -> {
                assertThat(thread.get("threadName").asText())
                    .isEqualTo(Thread.currentThread().getName());
                assertThat(thread.at("/stackTrace/elems").toString())
                    .contains("restGivesAnExecutorsThreads");
              });
      assertThat(run.request(run.restPath("executors/7/threads")).status()).isEqualTo(404);
    }
  }
}
