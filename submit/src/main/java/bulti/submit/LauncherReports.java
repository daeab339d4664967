package bulti.submit;

import bulti.core.settings.Settings;
import bulti.driver.ListenerProvider;
import bulti.driver.ListenerRegistry;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.submit.options.SubmitException;
import bulti.submit.yarn.Identity;
import org.apache.spark.launcher.LauncherLink;
import org.apache.spark.launcher.SparkAppHandle.State;
import org.jspecify.annotations.Nullable;

/**
 * Tells a launcher how a driver in this JVM fares. The final state is that of the main method, not
 * of its context, which an exception closes just as success does.
 */
public final class LauncherReports implements ListenerProvider {
  /** The context is created by the application's code, so nothing can be handed to it. */
  private static volatile @Nullable LauncherLink current;

  static void around(LauncherLink launcher, Identity.Work main) throws Throwable {
    current = launcher;
    // If main calls System.exit with an error, the launcher sees that and corrects the state.
    Thread atExit = new Thread(() -> end(launcher, State.FINISHED), "bulti-launcher-exit");
    Runtime.getRuntime().addShutdownHook(atExit);
    State state = State.FAILED;
    try {
      main.run();
      state = State.FINISHED;
    } finally {
      current = null;
      end(launcher, state);
    }
  }

  @Override
  public void register(Settings settings, ListenerRegistry registry) {
    LauncherLink launcher = current;
    if (launcher != null) {
      registry.add(new Reporter(launcher, registry));
    }
  }

  private static void end(LauncherLink launcher, State state) {
    launcher.report(launcher.isStopRequested() ? State.KILLED : state);
    launcher.close();
  }

  private record Reporter(LauncherLink launcher, ListenerRegistry driver) implements Listener {

    @Override
    public void on(Event event) {
      if (event instanceof Event.ApplicationStarted started) {
        launcher.reportId(started.id());
        launcher.report(State.RUNNING);
        launcher.onStop(() -> driver.stopApplication(SubmitException.FAILURE));
      } else if (event instanceof Event.ApplicationEnded && launcher.isStopRequested()) {
        launcher.report(State.KILLED);
      }
    }
  }
}
