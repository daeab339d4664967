package bulti.driver.scheduler;

import bulti.driver.event.Event;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.util.List;

/** All that the scheduler knows of the world, executors' ports aside. No call blocks. */
public interface SchedulerEnvironment {
  /** Milliseconds since the epoch, never going back. */
  long now();

  /** Hands the scheduler a signal later. Safe for any thread. */
  void post(Signal signal);

  void publish(Event event);

  /** Publishes the event with what the task's serialized updates say of named accumulators. */
  void publish(Event.TaskEnded event, List<byte[]> accumulators);

  /** One task's accumulator updates count, and are to be merged before any action returns. */
  void accumulate(int job, List<byte[]> updates);

  void demand(Demand demand);

  /** Ends an executor that the scheduler has already written off. */
  void release(String executor);

  /** It would pay to find out which shuffles and cached datasets can still be reached. */
  void suggestCollection();

  void warn(String message);
}
