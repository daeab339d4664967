package bulti.appmaster;

import bulti.appmaster.fleet.Attempt;
import bulti.appmaster.fleet.Registration;
import bulti.appmaster.fleet.Verdict;
import bulti.appmaster.launch.ContainerJvm;
import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.security.DelegationTokens;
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
    Attempt attempt = Attempt.here(LaunchPlan.read());
    // The container's first tokens may have been replaced long ago.
    DelegationTokens.adopt(Files.readAllBytes(Path.of(ContainerJvm.EXIT_NOTE)));
    Registration.endFromOutside(attempt, Verdict.exited(status));
    attempt.removeStaging();
    System.exit(status);
  }
}
