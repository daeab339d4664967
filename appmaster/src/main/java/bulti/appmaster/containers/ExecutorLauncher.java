package bulti.appmaster.containers;

import bulti.appmaster.launch.ContainerFile;
import bulti.appmaster.launch.ContainerJvm;
import bulti.appmaster.launch.JavaRuntime;
import bulti.appmaster.security.DelegationTokens;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.transport.Endpoint;
import bulti.executor.process.ExecutorLaunch;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/** Starts executors in the containers that were granted, several at a time. */
final class ExecutorLauncher {
  private static final int THREADS = 25;
  private static final long NODE_WAIT_MILLIS = 30_000;

  private final ApplicationAttempt attempt;
  private final Settings settings;
  private final Endpoint driver;
  private final NMClient client = NMClient.createNMClient();
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(THREADS, THREADS, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
  private volatile boolean shipsJava;

  // Guarded by this.
  private @Nullable ContainerFile uploadedJava;

  ExecutorLauncher(ApplicationAttempt attempt, Settings settings, Endpoint driver) {
    this.attempt = attempt;
    this.settings = settings;
    this.driver = driver;
    threads.allowCoreThreadTimeOut(true);
    // A cluster-mode program may have set options that the submitter never saw.
    threads.execute(
        () ->
            ContainerJvm.ofExecutor(attempt.plan(), settings, attempt.application(), "1")
                .check("the executors"));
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
    Credentials shared =
        DelegationTokens.forContainers(UserGroupInformation.getLoginUser().getCredentials());
    ContainerJvm jvm =
        ContainerJvm.ofExecutor(attempt.plan(), settings, attempt.application(), executor);
    ExecutorLaunch launch =
        new ExecutorLaunch(
            driver,
            executor,
            container.getNodeId().getHost(),
            settings.get(CoreSettings.EXECUTOR_CORES));
    return jvm.context(jvm.run(launch.command()), files(), shared);
  }

  /** From now on executors get this process's Java too, for nodes that have none of their own. */
  void shipJava() {
    shipsJava = true;
  }

  private List<ContainerFile> files() throws IOException {
    List<ContainerFile> files = new ArrayList<>(attempt.plan().files());
    if (shipsJava) {
      files.add(uploadedJava());
    }
    return files;
  }

  private synchronized ContainerFile uploadedJava() throws IOException {
    if (uploadedJava == null) {
      URI staging = attempt.plan().staging();
      Path archive = new Path(new Path(staging), "java-" + UUID.randomUUID() + ".tar");
      try (FileSystem files = FileSystem.newInstance(staging, attempt.configuration())) {
        JavaRuntime.pack(files.create(archive));
        uploadedJava =
            JavaRuntime.inContainer(
                files.getFileStatus(archive), LocalResourceVisibility.APPLICATION);
      }
    }
    return uploadedJava;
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
