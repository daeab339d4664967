package bulti.appmaster;

import bulti.appmaster.allocation.AllocationListener;
import bulti.appmaster.containers.ApplicationAttempt;
import bulti.appmaster.containers.ClientDriverPort;
import bulti.appmaster.containers.ContainerManagerPort;
import bulti.appmaster.containers.FinalStatus;
import bulti.appmaster.containers.MasterPort;
import bulti.appmaster.containers.Registration;
import bulti.appmaster.launch.LaunchPlan;
import bulti.core.log.Log;
import bulti.core.settings.Settings;
import bulti.core.transport.Connection;
import bulti.core.transport.Dispatch;
import bulti.core.transport.Endpoint;
import bulti.core.transport.Transport;
import bulti.executor.process.ContainerCredentials;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The ApplicationMaster of a driver that runs elsewhere. It lives as long as their connection. */
final class ClientModeMaster implements MasterPort {
  private final Registration registration;
  private volatile boolean finishing;

  private ClientModeMaster(Registration registration) {
    this.registration = registration;
  }

  /** Returns the process's exit code. */
  static int run(LaunchPlan plan, LaunchPlan.Remote driver) throws IOException {
    Endpoint endpoint = Endpoint.parse(driver.endpoint());
    ApplicationAttempt attempt = ApplicationAttempt.here(plan);
    Registration registration = Registration.begin(attempt, driver.webAddress());
    ClientModeMaster master = new ClientModeMaster(registration);
    try (Transport transport = new Transport(Settings.DEFAULTS, attempt.secret())) {
      Connection connection =
          transport.connect(
              endpoint,
              link -> {
                link.serve(MasterPort.class, master, Dispatch.IN_ORDER);
                link.proxy(ClientDriverPort.class).arrived(attempt.number());
                String idPrefix = attempt.number() == 1 ? "" : attempt.number() + "-";
                link.serve(
                    ContainerManagerPort.class,
                    registration.recruit(
                        plan.settings(), endpoint, link.proxy(AllocationListener.class), idPrefix),
                    Dispatch.DIRECT);
              });
      try {
        CompletableFuture.anyOf(
                connection.closed(),
                registration.ending().thenCompose(ended -> connection.closed()))
            .join();
      } catch (CompletionException e) {
        Log.of(ClientModeMaster.class)
            .error("The ResourceManager is lost, or has given this attempt up.", e);
        return ApplicationMaster.HEARTBEAT_FAILURE;
      }
      if (master.finishing) {
        registration.ending().join();
        return ApplicationMaster.SUCCESS;
      }
      registration
          .end(
              FinalStatus.failure(
                  "The driver at "
                      + endpoint
                      + " is gone or cannot be reached from "
                      + attempt.host()
                      + ": "
                      + connection.closed().join().getMessage()
                      + ". If it is running, check spark.driver.host and the firewall."))
          .join();
      attempt.removeStaging();
      return ApplicationMaster.DRIVER_LOST;
    }
  }

  @Override
  public void renewCredentials(byte[] credentials) {
    try {
      ContainerCredentials.add(credentials);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public CompletableFuture<Boolean> finish(FinalStatus finalStatus) {
    finishing = true;
    return registration.end(finalStatus);
  }
}
