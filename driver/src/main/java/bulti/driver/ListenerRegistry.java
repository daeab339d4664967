package bulti.driver;

import bulti.core.message.ThreadStack;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Listener;
import bulti.driver.status.ApplicationStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The ways to follow a driver. */
public interface ListenerRegistry {
  /** The driver's one status, for listeners that {@link ApplicationStatus#observe} it. */
  ApplicationStatus status();

  /**
   * Adds a listener with a queue and a thread of its own, so that it holds up no other. It hears
   * what happens from now on.
   */
  void add(Listener listener);

  /**
   * Removes the listeners that equal this one, and returns once they have heard the events so far.
   * One that removes itself hears no more.
   */
  void remove(Listener listener);

  /** Hands each listener to the action, on its own thread and after the events so far. */
  CompletableFuture<?> visit(Consumer<Listener> action);

  /** Runs on the program's thread whenever a job is about to return, ahead of its last events. */
  void onJobReturn(Runnable action);

  /** Says where the application's web pages are, before executors are started. */
  void announceWebAddress(String address);

  /** Stands for the driver among the executors' ids. */
  String DRIVER = "driver";

  /**
   * A thread dump. It takes a few seconds at most, and is empty if the executor is gone or silent.
   */
  List<ThreadStack> threadsOf(String executor);

  /** The values of the first few named accumulators. */
  List<AccumulatorValue> namedAccumulators();

  /** Hands the application's closing table to its submitter, if that is another process. */
  void announceSummary(String text);

  /** Ends an application that has started. */
  void stopApplication(int exitCode);
}
