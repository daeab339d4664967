package bulti.appmaster;

import bulti.appmaster.containers.ApplicationAttempt;
import bulti.appmaster.containers.FinalStatus;
import bulti.appmaster.containers.Registration;
import bulti.appmaster.launch.ContainerJvm;
import bulti.appmaster.launch.LaunchPlan;
import bulti.executor.process.ContainerCredentials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Runs after a driver that called System.exit, and tells YARN the outcome that its status means.
 */
public final class ExitReporter {
  private ExitReporter() {}

  public static void main(String[] arguments) throws IOException, YarnException {
    int status = Integer.parseInt(arguments[0]);
    ApplicationAttempt attempt = ApplicationAttempt.here(LaunchPlan.read());
    // The container's first tokens may have been replaced long ago.
    ContainerCredentials.add(Files.readAllBytes(Path.of(ContainerJvm.EXIT_NOTE)));
    Registration.endFromOutside(attempt, FinalStatus.exited(status));
    attempt.removeStaging();
    System.exit(status);
  }
}
