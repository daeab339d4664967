package bulti.driver.event;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A listener that is worth more work than the status is: while there is one, tasks measure their
 * CPU time, and it gets the values of accumulators as objects.
 */
public interface DetailListener extends Listener {
  /**
   * Comes first, for each {@link Event.ExecutorAdded} and {@link Event.StageSubmitted} that the
   * listener was added too late for, but whose end it will hear.
   */
  void missed(Event beginning);

  /** Comes just before the {@link Event.TaskEnded} of a task that added to named accumulators. */
  void accumulated(List<Addition> additions);

  /**
   * What a task added to one accumulator.
   *
   * @param total the sum of all that this listener has heard of
   */
  record Addition(long id, String name, @Nullable Object update, @Nullable Object total) {}
}
