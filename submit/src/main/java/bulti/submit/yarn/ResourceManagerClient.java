package bulti.submit.yarn;

import bulti.appmaster.containers.ResourceManagerFailover;
import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** The ResourceManager, as the user who submits sees it. */
final class ResourceManagerClient implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final Log LOG = Log.of(ResourceManagerClient.class);
  private static final String LONGEST_WAIT = YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS;

  /** A question or an order. */
  interface Call<T> {
    T on(YarnClient client) throws IOException, YarnException;
  }

  private final Configuration configuration;
  private final UserGroupInformation user;
  private final BackgroundWork<YarnClient> client;
  private volatile boolean closed;

  ResourceManagerClient(Configuration cluster) throws IOException {
    configuration = new Configuration(cluster);
    // The client polls after submitting and killing, by default five times a second.
    configuration.setInt(
        YarnConfiguration.YARN_CLIENT_APPLICATION_CLIENT_PROTOCOL_POLL_INTERVAL_MS, 20);
    // Bulti publishes nothing there, and that client needs jars that Bulti does not have.
    configuration.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    ResourceManagerFailover.quicken(configuration);
    user = UserGroupInformation.getCurrentUser();
    if (UserGroupInformation.isSecurityEnabled()
        && !Login.hasTicket(user)
        && user.getTokens().isEmpty()) {
      throw new SubmissionException(
          "The cluster demands Kerberos, and there is no ticket. Run kinit, or give --principal and --keytab.");
    }
    client =
        BackgroundWork.start(
            user,
            () -> {
              YarnClient yarn = YarnClient.createYarnClient();
              yarn.init(configuration);
              yarn.start();
              return yarn;
            });
  }

  <T> BackgroundWork<T> begin(Call<T> call) {
    return BackgroundWork.start(user, () -> call.on(client.await()));
  }

  /** Waits no longer than {@link #patience}. */
  <T> T answer(BackgroundWork<T> work) throws IOException {
    return work.await(patience(), name());
  }

  <T> T ask(Call<T> call) throws IOException {
    return answer(begin(call));
  }

  /** Waits as long as Hadoop's client tries, so it rides out a restart. */
  <T> T insist(BackgroundWork<T> work) throws IOException {
    return work.await(BackgroundWork.FOR_EVER, name());
  }

  /**
   * Asks for as long as the cluster's configuration says. Hadoop's client repeats a call that was
   * refused, but not one that timed out or was cut off as the server went down.
   */
  ApplicationReport report(ApplicationId application) throws IOException {
    YarnClient yarn = client.await();
    long began = System.nanoTime();
    for (boolean first = true; ; first = false) {
      try {
        return yarn.getApplicationReport(application);
      } catch (YarnException e) {
        throw new SubmissionException(name() + " no longer knows of " + application + ".", e);
      } catch (IOException e) {
        long longest = longestWaitMillis();
        long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
        if (closed || (longest >= 0 && waited >= longest)) {
          throw new SubmissionException(name() + " is lost: " + e.getMessage(), e);
        }
        if (first) {
          LOG.warn(name() + " gave no report, and is asked again: " + e.getMessage());
        }
        pause();
      }
    }
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(RETRY_PAUSE.toMillis());
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted while waiting for the ResourceManager.");
    }
  }

  void kill(ApplicationId application, String reason) throws IOException {
    ask(killing(application, reason));
  }

  static Call<ApplicationId> killing(ApplicationId application, String reason) {
    return yarn -> {
      yarn.killApplication(application, reason);
      return application;
    };
  }

  /**
   * How long a server that may not be there at all is waited for. Hadoop's default is a quarter of
   * an hour, so only a limit that someone has chosen counts. A ResourceManager whose host is down
   * takes 20 s to rule out, so each of several gets its own time.
   */
  Duration patience() {
    String[] sources = configuration.getPropertySources(LONGEST_WAIT);
    boolean chosen = sources != null && !List.of(sources).contains("yarn-default.xml");
    int managers = HAUtil.isHAEnabled(configuration) ? HAUtil.getRMHAIds(configuration).size() : 1;
    return chosen && longestWaitMillis() > 0
        ? Duration.ofMillis(longestWaitMillis())
        : PATIENCE.multipliedBy(Math.max(1, managers));
  }

  /** Negative for no limit. */
  private long longestWaitMillis() {
    return configuration.getLong(
        LONGEST_WAIT, YarnConfiguration.DEFAULT_RESOURCEMANAGER_CONNECT_MAX_WAIT_MS);
  }

  private String name() {
    return HAUtil.isHAEnabled(configuration)
        ? "The ResourceManager (" + configuration.get(YarnConfiguration.RM_HA_IDS) + ")"
        : "The ResourceManager at " + configuration.get(YarnConfiguration.RM_ADDRESS);
  }

  /** Does not wait, since the client may be what has not answered. */
  @Override
  public void close() {
    closed = true;
    BackgroundWork<Boolean> unused =
        begin(
            yarn -> {
              yarn.stop();
              return true;
            });
  }
}
