package bulti.driver.status;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A running or recent job. */
public record JobStatus(
    int id, State state, List<Integer> stages, @Nullable String group, Set<String> tags) {
  /** A cancelled job has failed. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED
  }
}
