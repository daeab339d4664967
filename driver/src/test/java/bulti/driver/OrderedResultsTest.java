package bulti.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderedResultsTest {
  @TempDir Path folder;

  private OrderedResults results(long limit, boolean mayChange) {
    return new OrderedResults(limit, mayChange, () -> folder.resolve("waiting"));
  }

  /** Three bytes in two chunks. */
  private static JobInbox.Result result(int index, int value) {
    return new JobInbox.Result(index, List.of(new byte[2], new byte[] {(byte) value}));
  }

  private static List<Integer> drain(OrderedResults results, boolean ended) throws IOException {
    List<Integer> values = new ArrayList<>();
    for (var next = results.poll(ended); next != null; next = results.poll(ended)) {
      values.add((int) next.chunks().get(1)[0]);
    }
    return values;
  }

  @Test
  void thoseBehindASlowPartitionWaitInAFileThatIsThenRemoved() throws IOException {
    try (OrderedResults results = results(6, false)) {
      for (int index : List.of(4, 1, 3, 2)) {
        results.add(result(index, index));
      }
      assertThat(drain(results, false)).isEmpty();
      assertThat(folder.resolve("waiting")).hasSize(6);

      results.add(result(0, 0));

      assertThat(drain(results, false)).containsExactly(0, 1, 2, 3, 4);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void thoseThatMayChangeAreReplacedUntilTheEnd() throws IOException {
    try (OrderedResults results = results(6, true)) {
      results.add(result(0, 1));
      results.add(result(1, 2));
      assertThat(drain(results, false)).isEmpty();

      assertThat(results.add(result(0, 3))).isTrue();

      assertThat(drain(results, false)).isEmpty();
      assertThat(drain(results, true)).containsExactly(3, 2);
    }
  }

  @Test
  void oneThatWasGivenOutToSaveMemoryCannotBeReplaced() throws IOException {
    try (OrderedResults results = results(3, true)) {
      results.add(result(0, 1));
      results.add(result(1, 2));
      assertThat(drain(results, false)).containsExactly(1, 2);

      assertThat(results.add(result(1, 3))).isFalse();
    }
  }
}
