package bulti.appmaster.fleet;

import bulti.appmaster.launch.ContainerJvm;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.transport.Endpoint;
import bulti.core.transport.ExecutorLaunch;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;

/** Starts executors in the containers that were granted, several at a time. */
final class ExecutorLauncher {
  private static final int THREADS = 25;
  private static final long NODE_WAIT_MILLIS = 30_000;

  private final Attempt attempt;
  private final Settings settings;
  private final Endpoint driver;
  private final NMClient client = NMClient.createNMClient();
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(THREADS, THREADS, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>());

  ExecutorLauncher(Attempt attempt, Settings settings, Endpoint driver) {
    this.attempt = attempt;
    this.settings = settings;
    this.driver = driver;
    threads.allowCoreThreadTimeOut(true);
    // Another node will do, so a dead one is not worth YARN's three minutes.
    Configuration configuration = new Configuration(attempt.configuration());
    configuration.setLong(YarnConfiguration.CLIENT_NM_CONNECT_MAX_WAIT_MS, NODE_WAIT_MILLIS);
    client.cleanupRunningContainersOnStop(false);
    client.init(configuration);
    client.start();
  }

  void launch(String executor, Container container, Consumer<Exception> onFailure) {
    threads.execute(
        () -> {
          try {
            client.startContainer(container, context(executor, container));
          } catch (IOException | YarnException | RuntimeException e) {
            onFailure.accept(e);
          }
        });
  }

  private ContainerLaunchContext context(String executor, Container container) throws IOException {
    Credentials credentials = UserGroupInformation.getLoginUser().getCredentials();
    Credentials shared = new Credentials();
    credentials.getSecretKeyMap().forEach(shared::addSecretKey);
    credentials
        .getTokenMap()
        .forEach(
            (alias, token) -> {
              if (!token.getKind().equals(AMRMTokenIdentifier.KIND_NAME)) {
                shared.addToken(alias, token);
              }
            });
    ContainerJvm jvm =
        ContainerJvm.ofExecutor(attempt.plan(), settings, attempt.application(), executor);
    ExecutorLaunch launch =
        new ExecutorLaunch(
            driver,
            executor,
            container.getNodeId().getHost(),
            settings.get(CoreSettings.EXECUTOR_CORES));
    return jvm.context(jvm.run(launch.command()), attempt.plan().files(), shared);
  }

  /** The NodeManager's pages for a container's output. */
  Map<String, String> logs(Container container) {
    String folder =
        (YarnConfiguration.useHttps(attempt.configuration()) ? "https://" : "http://")
            + container.getNodeHttpAddress()
            + "/node/containerlogs/"
            + container.getId()
            + "/"
            + attempt.plan().user();
    return Map.of(
        "stdout", folder + "/stdout?start=-4096", "stderr", folder + "/stderr?start=-4096");
  }
}
