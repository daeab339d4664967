package bulti.submit.yarn;

import bulti.appmaster.Shutdown;
import bulti.appmaster.allocation.AllocationListener;
import bulti.appmaster.containers.ClientDriverPort;
import bulti.appmaster.containers.ContainerManagerPort;
import bulti.appmaster.containers.FinalStatus;
import bulti.appmaster.containers.MasterPort;
import bulti.appmaster.containers.YarnExecutors;
import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.security.TokenRenewer;
import bulti.appmaster.security.TokenSources;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.EarlierNames;
import bulti.core.settings.Settings;
import bulti.core.transport.Connection;
import bulti.core.transport.Dispatch;
import bulti.core.transport.Secret;
import bulti.driver.remote.PrivateLink;
import bulti.driver.remote.RemoteSettings;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorSupply;
import bulti.submit.yarn.ApplicationObserver.State;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationResourceUsageReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.jspecify.annotations.Nullable;

/**
 * The YARN application of a driver that runs in this JVM, from its submission to its final status.
 */
final class ClientModeApplication {
  private static final Log LOG = Log.of(ClientModeApplication.class);

  /** How long an application waits for room before it takes that of the idle ones. */
  private static final Duration ROOM_WAIT = Duration.ofSeconds(10);

  private static final Duration UNREGISTER_WAIT = Duration.ofSeconds(30);

  private final ExecutorPool pool;
  private final Settings settings;
  private final Secret secret = Secret.generate();
  private final ContainerFiles containerFiles;
  private final Submission submission;
  private final YarnExecutors executors;
  private final ClientModeMain main = ClientModeMain.ofThisThread();
  private final CompletableFuture<Boolean> masterArrived = new CompletableFuture<>();
  private final CountDownLatch ending = new CountDownLatch(1);
  private volatile @Nullable ExitHook hook;
  private volatile @Nullable Progress progress;
  private volatile @Nullable MasterPort master;
  private volatile @Nullable TokenRenewer renewer;
  private volatile byte @Nullable [] credentials;

  ClientModeApplication(ExecutorPool pool) throws IOException {
    this.pool = pool;
    pool.declare(RemoteSettings.UI_TOKEN, PrivateLink.token(pool.settings()));
    settings = EarlierNames.updated(pool.settings());
    containerFiles = new ContainerFiles(settings, Optional.empty());
    submission = new Submission(settings);
    try {
      executors = new YarnExecutors(pool, settings, secret, containerFiles.userClassPath());
    } catch (IOException | RuntimeException e) {
      submission.close();
      throw e;
    }
  }

  YarnExecutors executors() {
    return executors;
  }

  Configuration configuration() {
    return submission.configuration();
  }

  ExecutorSupply.Application start() throws IOException {
    hook = new ExitHook(() -> end(verdictSoFar()));
    try {
      executors.remote().onConnection(this::welcome);
      submission.submit(
          containerFiles,
          new LaunchPlan.Remote(executors.remote().endpoint().toString(), pool.webAddress()),
          secret,
          id -> pool.declare(CoreSettings.APP_ID, id.toString()));
      Progress told = new Progress(submission.report(), ApplicationObserver.NONE);
      progress = told;
      if (TokenRenewer.isWanted(settings)) {
        renewer =
            TokenRenewer.start(
                settings,
                Login.keytab(settings),
                new TokenSources(
                    settings,
                    configuration(),
                    submission.staging(),
                    Thread.currentThread().getContextClassLoader()),
                this::renewCredentials);
      }
      BackgroundWork<Boolean> unused = BackgroundWork.start(() -> watch(told));
      awaitMaster();
      told.enter(State.RUNNING);
      executors.awaitReady();
      return new ExecutorSupply.Application(
          submission.application().toString(), null, submission.user(), executors.requestedCores());
    } catch (IOException | RuntimeException e) {
      end(FinalStatus.failure(String.valueOf(e.getMessage())));
      throw e;
    }
  }

  private void awaitMaster() throws IOException {
    try {
      masterArrived.get();
    } catch (ExecutionException e) {
      throw new SubmissionException(
          String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()), e);
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted while waiting for the ApplicationMaster.");
    }
  }

  private void welcome(Connection connection) {
    connection.serve(AllocationListener.class, executors, Dispatch.DIRECT);
    connection.serve(
        ClientDriverPort.class,
        attempt -> {
          MasterPort port = connection.proxy(MasterPort.class);
          ContainerManagerPort containerManager = connection.proxy(ContainerManagerPort.class);
          master = port;
          Optional.ofNullable(credentials).ifPresent(port::renewCredentials);
          executors.attach(containerManager);
          var unused = connection.closed().thenRun(() -> executors.detach(containerManager));
          masterArrived.complete(true);
        },
        Dispatch.DIRECT);
  }

  private void renewCredentials(byte[] renewed) {
    credentials = renewed;
    executors.remote().renewCredentials(renewed);
    Optional.ofNullable(master).ifPresent(port -> port.renewCredentials(renewed));
  }

  /** Fails the context if the application ends without the driver's word, as when it is killed. */
  private boolean watch(Progress told) throws InterruptedException {
    String reason;
    try {
      ApplicationReport report;
      long lastHadRoom = System.nanoTime();
      do {
        if (ending.await(
            settings.get(YarnSettings.REPORT_INTERVAL).toMillis(), TimeUnit.MILLISECONDS)) {
          return true;
        }
        report = submission.report();
        told.update(report);
        if (hasRoom(report)) {
          lastHadRoom = System.nanoTime();
        } else if (System.nanoTime() - lastHadRoom > ROOM_WAIT.toNanos()) {
          IdleApplications.giveWay();
        }
      } while (!Progress.hasEnded(report));
      submission.ended();
      reason = "The YARN application has ended: " + Progress.failure(report);
    } catch (IOException | RuntimeException e) {
      reason = "The YARN application is lost: " + e.getMessage();
    }
    if (ending.getCount() > 0) {
      master = null;
      masterArrived.completeExceptionally(new IOException(reason));
      executors.failed(reason);
    }
    return false;
  }

  /** Whether YARN has granted the ApplicationMaster, and an executor if one is wanted. */
  private boolean hasRoom(ApplicationReport report) {
    int needed = masterArrived.isDone() && executors.areWanted() ? 2 : 1;
    ApplicationResourceUsageReport usage = report.getApplicationResourceUsageReport();
    return usage != null && usage.getNumUsedContainers() >= needed;
  }

  /**
   * The context has stopped. The executors end now, and the application once its outcome is known.
   */
  void stop(int exitCode) {
    executors.close();
    if (exitCode != 0) {
      end(
          main.failure()
              .orElse(
                  FinalStatus.failure("The context was stopped with exit code " + exitCode + ".")));
    } else if (!main.isAwaited()) {
      end(verdictSoFar());
    } else if (ending.getCount() > 0) {
      IdleApplications.add(this);
      main.whenEnded(this::end);
    }
  }

  private FinalStatus verdictSoFar() {
    ExitHook own = hook;
    if (main.failure().isPresent() || own == null || !Shutdown.hasBegun()) {
      return main.failure().orElse(FinalStatus.SUCCESS);
    }
    OptionalInt status = own.awaitStatus();
    return status.isPresent()
        ? FinalStatus.exited(status.getAsInt())
        : FinalStatus.unknown("The program exited, and its JVM does not tell with which status.");
  }

  /** The first caller ends the application, and later ones wait until it has. */
  synchronized void end(FinalStatus finalStatus) {
    IdleApplications.remove(this);
    if (ending.getCount() == 0) {
      return;
    }
    ending.countDown();
    executors.close();
    boolean signalled = Shutdown.hasBegun() && Shutdown.isBySignal();
    FinalApplicationStatus status =
        !signalled && unregister(finalStatus)
            ? finalStatus.status()
            : FinalApplicationStatus.KILLED;
    submission.close();
    executors.remote().close();
    masterArrived.completeExceptionally(new IOException("The submit was stopped."));
    Optional.ofNullable(progress).ifPresent(told -> told.end(status));
    Optional.ofNullable(renewer).ifPresent(TokenRenewer::close);
    Optional.ofNullable(hook).ifPresent(ExitHook::close);
  }

  /** Returns whether the ApplicationMaster has taken the verdict. */
  private boolean unregister(FinalStatus finalStatus) {
    MasterPort port = master;
    if (port == null) {
      return false;
    }
    try {
      port.finish(finalStatus)
          // While the ResourceManager is away, the ApplicationMaster goes on trying by itself.
          .completeOnTimeout(false, UNREGISTER_WAIT.toMillis(), TimeUnit.MILLISECONDS)
          .join();
      submission.ended();
      return true;
    } catch (CompletionException e) {
      LOG.warn(
          "The ApplicationMaster could not end the application, so it is killed: " + e.getCause());
      return false;
    }
  }
}
