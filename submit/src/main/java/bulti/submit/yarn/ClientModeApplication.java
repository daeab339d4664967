package bulti.submit.yarn;

import bulti.appmaster.Shutdown;
import bulti.appmaster.YarnSettings;
import bulti.appmaster.allocation.AllocationListener;
import bulti.appmaster.fleet.FleetPort;
import bulti.appmaster.fleet.MasterPort;
import bulti.appmaster.fleet.Reception;
import bulti.appmaster.fleet.Verdict;
import bulti.appmaster.fleet.YarnExecutors;
import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.security.TokenRenewer;
import bulti.core.log.Log;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.EarlierNames;
import bulti.core.settings.Settings;
import bulti.core.transport.Connection;
import bulti.core.transport.Dispatch;
import bulti.core.transport.Secret;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorSupply;
import bulti.submit.yarn.ApplicationObserver.State;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.jspecify.annotations.Nullable;

/**
 * The YARN application of a driver that runs in this JVM, from its submission to its final status.
 */
final class ClientModeApplication {
  private static final Log LOG = Log.of(ClientModeApplication.class);

  /** How long an application outlives its context, to learn whether main is about to throw. */
  private static final Duration OUTCOME_WAIT = Duration.ofSeconds(3);

  private static final Duration UNREGISTER_WAIT = Duration.ofSeconds(30);

  private final ExecutorPool pool;
  private final Settings settings;
  private final Secret secret = Secret.generate();
  private final Cargo cargo;
  private final Submission submission;
  private final YarnExecutors executors;
  private final Optional<CompletableFuture<Verdict>> mainOutcome = ClientModeMain.outcome();
  private final CompletableFuture<Boolean> masterArrived = new CompletableFuture<>();
  private final CountDownLatch ending = new CountDownLatch(1);
  private volatile @Nullable ExitHook hook;
  private volatile @Nullable Progress progress;
  private volatile @Nullable MasterPort master;
  private volatile @Nullable TokenRenewer renewer;
  private volatile byte @Nullable [] credentials;

  ClientModeApplication(ExecutorPool pool) throws IOException {
    this.pool = pool;
    settings = EarlierNames.updated(pool.settings());
    cargo = new Cargo(settings, Optional.empty());
    submission = new Submission(settings);
    try {
      executors = new YarnExecutors(pool, settings, secret, cargo.userClassPath());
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
      ApplicationId id =
          submission.submit(
              cargo,
              new LaunchPlan.Remote(executors.remote().endpoint().toString(), pool.webAddress()),
              secret);
      pool.declare(CoreSettings.APP_ID, id.toString());
      Progress told = new Progress(submission.yarn().report(id), ApplicationObserver.NONE);
      progress = told;
      if (TokenRenewer.isWanted(settings)) {
        renewer =
            TokenRenewer.start(
                settings,
                Login.keytab(settings),
                submission.staging(),
                configuration(),
                this::renewCredentials);
      }
      Errand<Boolean> unused = Errand.start(() -> watch(id, told));
      awaitMaster();
      told.enter(State.RUNNING);
      executors.awaitReady();
      return new ExecutorSupply.Application(
          id.toString(), null, submission.user(), executors.requestedCores());
    } catch (IOException | RuntimeException e) {
      end(Verdict.failure(String.valueOf(e.getMessage())));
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
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the ApplicationMaster.");
    }
  }

  private void welcome(Connection connection) {
    connection.serve(AllocationListener.class, executors, Dispatch.DIRECT);
    connection.serve(
        Reception.class,
        attempt -> {
          MasterPort port = connection.proxy(MasterPort.class);
          FleetPort fleet = connection.proxy(FleetPort.class);
          master = port;
          Optional.ofNullable(credentials).ifPresent(port::renewCredentials);
          executors.attach(fleet);
          var unused = connection.closed().thenRun(() -> executors.detach(fleet));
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
  private boolean watch(ApplicationId id, Progress told) throws InterruptedException {
    String reason;
    try {
      ApplicationReport report;
      do {
        if (ending.await(
            settings.get(YarnSettings.REPORT_INTERVAL).toMillis(), TimeUnit.MILLISECONDS)) {
          return true;
        }
        report = submission.yarn().report(id);
        told.update(report);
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

  /**
   * The context has stopped. The executors end now, and the application once its outcome is known.
   */
  void stop(int exitCode) {
    executors.close();
    if (exitCode != 0) {
      end(
          mainOutcome
              .map(outcome -> outcome.getNow(null))
              .filter(verdict -> !verdict.succeeded())
              .orElse(Verdict.failure("The context was stopped with exit code " + exitCode + ".")));
    } else if (mainOutcome.isEmpty() || Shutdown.hasBegun()) {
      end(verdictSoFar());
    } else {
      var unused = mainOutcome.get().thenAccept(this::end);
      CompletableFuture.delayedExecutor(OUTCOME_WAIT.toMillis(), TimeUnit.MILLISECONDS)
          .execute(() -> end(verdictSoFar()));
    }
  }

  private Verdict verdictSoFar() {
    Verdict ofMain =
        mainOutcome.map(outcome -> outcome.getNow(Verdict.SUCCESS)).orElse(Verdict.SUCCESS);
    ExitHook own = hook;
    return ofMain.succeeded() && own != null && Shutdown.hasBegun()
        ? Verdict.exited(own.awaitStatus())
        : ofMain;
  }

  /** The first caller ends the application, and later ones wait until it has. */
  private synchronized void end(Verdict verdict) {
    if (ending.getCount() == 0) {
      return;
    }
    ending.countDown();
    executors.close();
    boolean signalled = Shutdown.hasBegun() && Shutdown.isBySignal();
    State state =
        !signalled && unregister(verdict)
            ? verdict.succeeded() ? State.FINISHED : State.FAILED
            : State.KILLED;
    submission.close();
    executors.remote().close();
    masterArrived.completeExceptionally(new IOException("The submit was stopped."));
    Optional.ofNullable(progress).ifPresent(told -> told.enter(state));
    Optional.ofNullable(renewer).ifPresent(TokenRenewer::close);
    Optional.ofNullable(hook).ifPresent(ExitHook::close);
  }

  /** Returns whether the ApplicationMaster has taken the verdict. */
  private boolean unregister(Verdict verdict) {
    MasterPort port = master;
    if (port == null) {
      return false;
    }
    try {
      port.finish(verdict)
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
