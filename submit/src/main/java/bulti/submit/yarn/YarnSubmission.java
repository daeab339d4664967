package bulti.submit.yarn;

import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.EarlierNames;
import bulti.core.settings.Settings;
import bulti.core.transport.Secret;
import bulti.driver.remote.PrivateLink;
import bulti.driver.remote.RemoteSettings;
import bulti.submit.yarn.ApplicationObserver.State;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** What spark-submit does with a YARN cluster. */
public final class YarnSubmission {

  private YarnSubmission() {}

  /** Runs an application in cluster mode, and throws unless it succeeds. */
  public static void run(
      Map<String, String> values,
      Optional<String> primaryJar,
      String mainClass,
      List<String> arguments,
      ApplicationObserver observer)
      throws IOException {
    Settings given = EarlierNames.updated(new Settings(values));
    Settings settings = given.with(RemoteSettings.UI_TOKEN.key(), PrivateLink.token(given));
    ContainerFiles containerFiles = new ContainerFiles(settings, primaryJar);
    Submission submission = new Submission(settings);

    try (ExitHook hook = new ExitHook(() -> stop(submission));
        submission) {
      submission.submit(
          containerFiles,
          new LaunchPlan.Hosted(mainClass, List.copyOf(arguments)),
          Secret.generate(),
          id -> observer.submitted(id.toString(), () -> killOnRequest(submission, id)));
      ApplicationReport report = submission.report();
      Progress progress = new Progress(report, observer);
      progress.update(report);
      while (!Progress.hasEnded(report)) {
        if (!settings.get(YarnSettings.WAIT_FOR_END)) {
          submission.detach();
          return;
        }
        Thread.sleep(progress.pauseMillis(settings));
        report = submission.report();
        progress.update(report);
      }
      submission.ended();
      if (Progress.stateOf(report) != State.FINISHED) {
        throw new SubmissionException(Progress.failure(report));
      }
      // The diagnostics of a success are the driver's closing table.
      report.getDiagnostics().lines().forEach(System.err::println);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SubmissionException(
          "The submit was interrupted, and has killed its application.", e);
    }
  }

  private static void stop(Submission submission) {
    System.err.println("Stopping, and killing the application.");
    submission.close();
  }

  private static void killOnRequest(Submission submission, ApplicationId application) {
    try {
      submission.yarn().kill(application, "Its launcher stopped it.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Describes an application in a few lines. */
  public static String status(Map<String, String> settings, String id) throws IOException {
    ApplicationId application = parse(id);
    try (ResourceManagerClient yarn = connect(settings)) {
      ApplicationReport report = yarn.ask(client -> client.getApplicationReport(application));
      return String.join(
              "\n",
              "Application: " + application,
              "Name: " + report.getName(),
              "User: " + report.getUser(),
              "Queue: " + report.getQueue(),
              "State: " + report.getYarnApplicationState(),
              "Final status: " + report.getFinalApplicationStatus(),
              "Tracking address: "
                  + report.getTrackingUrl()
                  + StagedLink.of(report, new Settings(settings))
                      .map(link -> "\nPrivate link: " + link)
                      .orElse(""),
              report.getDiagnostics().isBlank() ? "" : "Diagnostics: " + report.getDiagnostics())
          .strip();
    }
  }

  /** Kills an application and waits for its end. */
  public static void kill(Map<String, String> settings, String id) throws IOException {
    ApplicationId application = parse(id);
    try (ResourceManagerClient yarn = connect(settings)) {
      ApplicationReport before = yarn.ask(client -> client.getApplicationReport(application));
      if (Progress.hasEnded(before)) {
        System.err.println(
            application + " had ended already: " + before.getFinalApplicationStatus() + ".");
      } else {
        yarn.kill(application, "Killed by spark-submit --kill.");
        System.err.println(application + " was KILLED.");
      }
    }
  }

  private static ResourceManagerClient connect(Map<String, String> values) throws IOException {
    Settings settings = new Settings(values);
    SiteFiles.require(settings);
    return new ResourceManagerClient(SiteFiles.configuration(settings));
  }

  private static ApplicationId parse(String id) throws SubmissionException {
    try {
      return ApplicationId.fromString(id);
    } catch (IllegalArgumentException e) {
      throw new SubmissionException(
          "'"
              + id
              + "' is no id of a YARN application. One is the word application and two numbers, joined by underscores.",
          e);
    }
  }
}
