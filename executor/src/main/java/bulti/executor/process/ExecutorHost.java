package bulti.executor.process;

import bulti.core.jvm.Threads;
import bulti.core.loading.UserClassLoader;
import bulti.core.log.Log;
import bulti.core.message.BroadcastPort;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorPort;
import bulti.core.message.PeerPort;
import bulti.core.message.ProcessPort;
import bulti.core.message.RegistrationPort;
import bulti.core.message.RegistrationPort.Welcome;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.transport.Connection;
import bulti.core.transport.Dispatch;
import bulti.core.transport.Endpoint;
import bulti.core.transport.Peers;
import bulti.core.transport.Secret;
import bulti.core.transport.Transport;
import bulti.core.transport.TransportSettings;
import bulti.executor.Executor;
import bulti.executor.disk.LocalDirs;
import bulti.io.HadoopSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Builds an executor as its driver says, and connects it to the driver and to its peers. */
final class ExecutorHost implements ProcessPort {
  private static final Log LOG = Log.of(ExecutorHost.class);
  private static final Duration LAST_WORDS_WAIT = Duration.ofSeconds(2);

  private final ExitReason exitReason;
  private volatile @Nullable Connection driver;
  private volatile @Nullable RegistrationPort registration;
  private volatile @Nullable Executor executor;

  /** Whether the driver has said that nothing here is needed any more. */
  private volatile boolean dismissed;

  /** The driver's process, if it started this one. */
  private volatile @Nullable ProcessHandle starter;

  // Guarded by this, so that no scratch folder is made after the process has cleaned up.
  private boolean leaving;

  ExecutorHost(ExitReason exitReason) {
    this.exitReason = exitReason;
  }

  /** Returns when the executor is ready for tasks, or the reason to exit is known. */
  void join(ExecutorLaunch launch) throws IOException {
    boolean inContainer = System.getenv(ExecutorLaunch.SECRET_ON_INPUT) == null;
    if (!inContainer) {
      starter = ProcessHandle.current().parent().orElse(null);
    }
    Secret secret =
        inContainer ? ContainerCredentials.secret() : Secret.of(System.in.readNBytes(Secret.BYTES));
    Transport transport = new Transport(Settings.DEFAULTS, secret);
    Connection connection =
        transport.connect(
            launch.driver(), opening -> opening.serve(ProcessPort.class, this, Dispatch.IN_ORDER));
    RegistrationPort port = connection.proxy(RegistrationPort.class);
    driver = connection;
    registration = port;
    var unused =
        connection.closed().thenAccept(cause -> exitReason.decide(ExecutorExit.DRIVER_LOST, cause));
    Welcome welcome;
    try {
      welcome = port.hello(launch.id()).join();
    } catch (CompletionException e) {
      exitReason.decide(ExecutorExit.DRIVER_LOST, e.getCause());
      return;
    }
    if (welcome == null) {
      exit();
      return;
    }
    UserClassLoader loader =
        UserClassLoader.of(welcome.userClassPath().stream().map(Path::of).toList());
    AppFields.compareWith(connection.proxy(DriverPort.class));
    loader.rewriteScalaObjects(AppFields::guard);
    Thread.currentThread().setContextClassLoader(loader);
    if (inContainer) {
      Settings settings = welcome.settings();
      Threads.startDaemon(
          "bulti-hadoop-warm-up", () -> HadoopSetup.warmUp(settings, this::awaitsFirstTask));
    }
    Executor built = assemble(launch, welcome, loader, transport, connection);
    if (built != null) {
      connection.serve(ExecutorPort.class, built, Dispatch.DIRECT);
      port.ready(built.address(), launch.cores(), built.memoryBytes());
    }
  }

  private boolean awaitsFirstTask() {
    Executor built = executor;
    return built == null || !built.hasHadTasks();
  }

  private synchronized @Nullable Executor assemble(
      ExecutorLaunch launch,
      Welcome welcome,
      ClassLoader loader,
      Transport transport,
      Connection connection)
      throws IOException {
    if (leaving) {
      return null;
    }
    Settings settings = welcome.settings();
    transport.adopt(settings);
    Endpoint own =
        transport.listen(
            System.getenv().getOrDefault("SPARK_LOCAL_IP", launch.host()),
            settings.get(TransportSettings.EXECUTOR_PORT),
            peer ->
                peer.serve(
                    PeerPort.class, Objects.requireNonNull(executor).peerPort(), Dispatch.DIRECT));
    Peers peers = new Peers(transport);
    try {
      executor =
          Executor.remote(
              new Executor.Endpoint(launch.id(), launch.host(), own.port()),
              settings,
              Math.max(1, launch.cores() / settings.get(CoreSettings.TASK_CPUS)),
              loader,
              welcome.binder(),
              connection.proxy(DriverPort.class),
              connection.proxy(BroadcastPort.class),
              peer -> peers.port(new Endpoint(peer.host(), peer.port()), PeerPort.class));
    } catch (IOException e) {
      exitReason.decide(ExecutorExit.NO_LOCAL_FOLDER, e);
    }
    return executor;
  }

  @Override
  public void renewCredentials(byte[] credentials) {
    try {
      ContainerCredentials.add(credentials);
    } catch (IOException e) {
      throw new UncheckedIOException("Renewed delegation tokens could not be read.", e);
    }
  }

  @Override
  public void exit() {
    dismissed = true;
    retire();
  }

  @Override
  public void retire() {
    exitReason.decide(ExecutorExit.SUCCESS, null);
  }

  /** Tells the driver and the log what failed, if anything did. */
  void explain() {
    Throwable cause = exitReason.cause();
    Connection connection = driver;
    RegistrationPort port = registration;
    if (cause == null) {
      return;
    }
    if (connection != null && port != null) {
      port.failing(cause.toString());
      connection.close();
      connection
          .closed()
          .completeOnTimeout(null, LAST_WORDS_WAIT.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    }
    String message = "The executor ends: " + ExecutorExit.describe(exitReason.await());
    if (exitReason.await() == ExecutorExit.DRIVER_LOST) {
      LOG.warn(message + ". " + cause.getMessage());
    } else {
      LOG.error(message, cause);
    }
  }

  /**
   * Removes the executor's files as the JVM exits, for whatever reason. Shuffle files stay while
   * the application may go on: if it does not, whoever made the local folders removes them.
   */
  synchronized void leave() {
    leaving = true;
    boolean unbidden = exitReason.preempt();
    Connection connection = driver;
    if (connection != null && unbidden) {
      // Tasks that fail as their files vanish must not be reported: the fault is not theirs.
      connection.abort("The executor is exiting");
    }
    Executor built = executor;
    if (built == null) {
      return;
    }
    if (dismissed) {
      built.shutdown();
    } else {
      built.retire();
    }
    if (starter != null && !starter.equals(ProcessHandle.current().parent().orElse(null))) {
      // A driver that was killed has not removed the folders that its executors share.
      for (String folder : built.address().folders()) {
        LocalDirs.remove(Objects.requireNonNull(Path.of(folder).getParent()));
      }
    }
  }
}
