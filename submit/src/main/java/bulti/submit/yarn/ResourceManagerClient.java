package bulti.submit.yarn;

import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** The ResourceManager, as the user who submits sees it. */
final class ResourceManagerClient implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** A question or an order. */
  interface Call<T> {
    T on(YarnClient client) throws IOException, YarnException;
  }

  private final Configuration configuration;
  private final UserGroupInformation user;
  private final Errand<YarnClient> client;

  ResourceManagerClient(Configuration cluster) throws IOException {
    configuration = new Configuration(cluster);
    // The client polls after submitting and killing, by default five times a second.
    configuration.setInt(
        YarnConfiguration.YARN_CLIENT_APPLICATION_CLIENT_PROTOCOL_POLL_INTERVAL_MS, 20);
    // Bulti publishes nothing there, and that client needs jars that Bulti does not have.
    configuration.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    user = UserGroupInformation.getCurrentUser();
    if (UserGroupInformation.isSecurityEnabled()
        && !Login.hasTicket(user)
        && user.getTokens().isEmpty()) {
      throw new SubmissionException(
          "The cluster demands Kerberos, and there is no ticket. Run kinit, or give --principal and --keytab.");
    }
    client =
        Errand.start(
            user,
            () -> {
              YarnClient yarn = YarnClient.createYarnClient();
              yarn.init(configuration);
              yarn.start();
              return yarn;
            });
  }

  <T> Errand<T> begin(Call<T> call) {
    return Errand.start(user, () -> call.on(client.await()));
  }

  /** Waits for half a minute at most. */
  <T> T answer(Errand<T> errand) throws IOException {
    return errand.await(patience(), name());
  }

  <T> T ask(Call<T> call) throws IOException {
    return answer(begin(call));
  }

  /** Waits as long as the cluster's configuration says, so it rides out a restart. */
  ApplicationReport report(ApplicationId application) throws IOException {
    try {
      return client.await().getApplicationReport(application);
    } catch (YarnException e) {
      throw new SubmissionException(name() + " no longer knows of " + application + ".", e);
    }
  }

  void kill(ApplicationId application, String reason) throws IOException {
    ask(
        yarn -> {
          yarn.killApplication(application, reason);
          return application;
        });
  }

  Duration patience() {
    long configured =
        configuration.getLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, -1);
    return configured > 0 && configured < PATIENCE.toMillis()
        ? Duration.ofMillis(configured)
        : PATIENCE;
  }

  private String name() {
    return configuration.getBoolean(YarnConfiguration.RM_HA_ENABLED, false)
        ? "The ResourceManager (" + configuration.get(YarnConfiguration.RM_HA_IDS) + ")"
        : "The ResourceManager at " + configuration.get(YarnConfiguration.RM_ADDRESS);
  }

  /** Does not wait, since the client may be what has not answered. */
  @Override
  public void close() {
    Errand<Boolean> unused =
        begin(
            yarn -> {
              yarn.stop();
              return true;
            });
  }
}
