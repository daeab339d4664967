package bulti.executor.arrange;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.task.TaskMetrics;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeavyKeysTest {
  private static String textOf(Object key) {
    TaskMetrics metrics = new TaskMetrics();
    HeavyKeys.note(metrics, key, 5000, 5000);
    return metrics.heaviestKey.key();
  }

  @Test
  void anArrayShowsItsContent() {
    assertThat(textOf(new int[] {1, 2})).isEqualTo("[1, 2]");
    assertThat(textOf(null)).isEqualTo("null");
  }

  @Test
  void aKeyWhoseTextNeverEndsDoesNotFailTheTask() {
    List<Object> cycle = new ArrayList<>();
    cycle.add(List.of(cycle));
    assertThat(textOf(cycle)).contains("StackOverflowError");
  }
}
