package bulti.driver;

import bulti.driver.event.Listener;
import bulti.driver.status.ApplicationStatus;

/** The ways to follow a driver. */
public interface ListenerRegistry {
  /** The driver's one status, for listeners that {@link ApplicationStatus#observe} it. */
  ApplicationStatus status();

  /** Adds a listener with a queue and a thread of its own, so that it holds up no other. */
  void add(Listener listener);

  /** Runs on the program's thread whenever a job is about to return, ahead of its last events. */
  void onJobReturn(Runnable action);

  /** Says where the application's web pages are, before executors are started. */
  void announceWebAddress(String address);

  /** Ends an application that has started. */
  void stopApplication(int exitCode);
}
