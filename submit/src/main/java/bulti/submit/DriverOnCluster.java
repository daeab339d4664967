package bulti.submit;

import bulti.submit.options.SubmitSettings;
import bulti.submit.yarn.ApplicationObserver;
import bulti.submit.yarn.YarnSubmission;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.launcher.LauncherLink;

/** Cluster mode: hands the application to YARN, and tells a launcher how it fares. */
final class DriverOnCluster implements ApplicationObserver {
  private final LauncherLink launcher;

  private DriverOnCluster(LauncherLink launcher) {
    this.launcher = launcher;
  }

  static void run(Application application, Map<String, String> environment) throws IOException {
    Optional<LauncherLink> found = LauncherLink.connect(application.settings(), environment);
    if (found.isEmpty()) {
      submit(application, ApplicationObserver.NONE);
      return;
    }
    try (LauncherLink launcher = found.get()) {
      submit(application, new DriverOnCluster(launcher));
    }
  }

  private static void submit(Application application, ApplicationObserver observer)
      throws IOException {
    Map<String, String> settings = new HashMap<>(application.settings().values());
    // The launcher listens on this machine, and its secret stays here.
    settings.remove(SubmitSettings.LAUNCHER_PORT.key());
    settings.remove(SubmitSettings.LAUNCHER_SECRET.key());
    YarnSubmission.run(
        settings,
        Optional.of(application.primaryJar()).filter(jar -> !jar.equals(Application.NO_JAR)),
        application.mainClass(),
        application.arguments(),
        observer);
  }

  @Override
  public void submitted(String id, Runnable stop) {
    launcher.reportId(id);
    launcher.onStop(stop);
  }

  @Override
  public void stateChanged(State state) {
    launcher.report(org.apache.spark.launcher.SparkAppHandle.State.valueOf(state.name()));
  }
}
