package bulti.submit.yarn;

import bulti.appmaster.ApplicationMaster;
import bulti.appmaster.allocation.ContainerEnd;
import bulti.appmaster.launch.NodeJava;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.Settings;
import bulti.submit.yarn.ApplicationObserver.State;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.jspecify.annotations.Nullable;

/** Tells the user and an observer how an application fares, in a few lines on standard error. */
final class Progress {
  private static final Duration LONG_WAIT = Duration.ofSeconds(30);

  private static final String NO_ENGINE =
      "\nThe container has none of Bulti's jars. If spark.yarn.jars or spark.yarn.archive still names Spark's, remove that setting.";

  private final ApplicationObserver observer;
  private final long began = System.nanoTime();
  private ApplicationId application;
  private @Nullable State state;
  private int attempt = 1;
  private boolean explainedWait;

  Progress(ApplicationReport first, ApplicationObserver observer) {
    this.application = first.getApplicationId();
    this.observer = observer;
    announce(first);
    enter(State.SUBMITTED);
  }

  private static void announce(ApplicationReport first) {
    System.err.println(
        "Submitted application "
            + first.getApplicationId()
            + " to queue "
            + first.getQueue()
            + ". Tracking address: "
            + first.getTrackingUrl());
  }

  static boolean hasEnded(ApplicationReport report) {
    return EnumSet.of(
            YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED)
        .contains(report.getYarnApplicationState());
  }

  /** An application that has unregistered is FINISHED whatever its outcome, and may have none. */
  static State stateOf(ApplicationReport report) {
    if (!hasEnded(report)) {
      return report.getYarnApplicationState() == YarnApplicationState.RUNNING
          ? State.RUNNING
          : State.SUBMITTED;
    }
    return stateAfter(report.getFinalApplicationStatus());
  }

  private static State stateAfter(FinalApplicationStatus status) {
    return switch (status) {
      case SUCCEEDED -> State.FINISHED;
      case KILLED -> State.KILLED;
      default -> State.FAILED;
    };
  }

  synchronized void update(ApplicationReport report) {
    if (!report.getApplicationId().equals(application)) {
      application = report.getApplicationId();
      attempt = 1;
      announce(report);
    }
    ApplicationAttemptId current = report.getCurrentApplicationAttemptId();
    if (current != null && current.getAttemptId() > attempt) {
      attempt = current.getAttemptId();
      System.err.println(
          application + " has lost its ApplicationMaster. YARN makes attempt " + attempt + ".");
    }
    if (state == State.SUBMITTED
        && stateOf(report) == state
        && !explainedWait
        && System.nanoTime() - began > LONG_WAIT.toNanos()) {
      explainedWait = true;
      System.err.println(
          (application + " is waiting for its first container. " + report.getDiagnostics())
              .strip());
    }
    if (stateOf(report) != State.SUBMITTED) {
      enter(stateOf(report));
    }
  }

  /** A client-mode driver has ended its application. */
  synchronized void end(FinalApplicationStatus status) {
    if (status == FinalApplicationStatus.ENDED) {
      state = State.FINISHED;
      System.err.println(application + " has ENDED, without its program's outcome.");
    } else {
      enter(stateAfter(status));
    }
  }

  synchronized void enter(State next) {
    if (next == state || (state != null && state.compareTo(State.RUNNING) > 0)) {
      return;
    }
    state = next;
    switch (next) {
      case SUBMITTED -> {}
      case RUNNING -> System.err.println(application + " is RUNNING.");
      case FINISHED -> System.err.println(application + " has SUCCEEDED.");
      case FAILED -> System.err.println(application + " has FAILED.");
      case KILLED -> System.err.println(application + " was KILLED.");
    }
    observer.stateChanged(next);
  }

  /** Why an application has not succeeded, and where to read more. */
  static String failure(ApplicationReport report) {
    String diagnostics = Objects.requireNonNullElse(report.getDiagnostics(), "");
    // A scheduler takes the last id that it sees for this application's, so that comes last.
    return (report.getYarnApplicationState() == YarnApplicationState.FAILED
            ? NodeJava.complaint(diagnostics).orElseGet(() -> ContainerEnd.ofMaster(diagnostics))
            : diagnostics.strip())
        + (diagnostics.contains("load main class " + ApplicationMaster.class.getName())
            ? NO_ENGINE
            : "")
        + "\nIts logs: yarn logs -applicationId "
        + report.getApplicationId();
  }

  /** The pause before the next report: short at first, so that a short job is not kept waiting. */
  long pauseMillis(Settings settings) {
    long elapsed = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
    return Math.min(
        settings.get(YarnSettings.REPORT_INTERVAL).toMillis(), Math.max(100, elapsed / 50));
  }
}
