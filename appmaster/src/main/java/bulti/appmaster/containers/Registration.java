package bulti.appmaster.containers;

import bulti.appmaster.allocation.AllocationListener;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import bulti.core.settings.Settings;
import bulti.core.transport.Endpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.exceptions.ApplicationAttemptNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * An attempt's standing with the ResourceManager: one thread that registers, sends heartbeats and
 * unregisters, and in between runs the allocator's work. Hadoop's client rides out a restart of the
 * ResourceManager by registering again and repeating what was asked.
 */
public final class Registration {
  private static final Log LOG = Log.of(Registration.class);
  private static final float PROGRESS = 0.1f;
  private static final int MOST_FAILED_CALLS = 5;

  /** While waiting, a pause lasts this share of the time waited so far. */
  private static final int BACK_OFF = 20;

  private final ApplicationAttempt attempt;
  private final AMRMClient<ContainerRequest> client = AMRMClient.createAMRMClient();
  private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();
  private final CompletableFuture<Resource> registered = new CompletableFuture<>();
  private final CompletableFuture<Boolean> unregistered = new CompletableFuture<>();

  // The rest belongs to the thread.
  private @Nullable ContainerManager containerManager;
  private @Nullable FinalStatus finalStatus;
  private long lastChange;
  private long nextHeartbeat;
  private long eagerUntil;
  private int failedHeartbeats;

  private Registration(ApplicationAttempt attempt) {
    this.attempt = attempt;
  }

  /** Registers in the background. */
  public static Registration begin(ApplicationAttempt attempt, @Nullable String webAddress) {
    Registration registration = new Registration(attempt);
    Threads.startDaemon("bulti-yarn-heartbeat", () -> registration.run(webAddress));
    return registration;
  }

  /** Unregisters an attempt that an earlier process of this container registered. */
  public static void endFromOutside(ApplicationAttempt attempt, FinalStatus finalStatus)
      throws IOException, YarnException {
    Registration registration = new Registration(attempt);
    registration.connect();
    registration.unregister(finalStatus);
  }

  /** The largest container that the application's queue grants. Waits for the registration. */
  public Resource largestContainer() {
    return registered.join();
  }

  /** Completes when the application has ended, and fails if the ResourceManager has given it up. */
  public CompletableFuture<Boolean> ending() {
    return unregistered;
  }

  /** Ends the application for good: YARN makes no further attempt. The first verdict counts. */
  public CompletableFuture<Boolean> end(FinalStatus given) {
    work.add(() -> finalStatus = finalStatus == null ? given : finalStatus);
    return unregistered;
  }

  /** Has YARN's tracking address lead to these pages. */
  public void track(String webAddress) {
    work.add(
        () -> {
          client.updateTrackingUrl(webAddress);
          changed();
        });
  }

  /** Starts executors, in the place of any before, with these settings and for this driver. */
  public ContainerManagerPort recruit(
      Settings settings, Endpoint driver, AllocationListener listener, String idPrefix) {
    ContainerManager next =
        new ContainerManager(
            this,
            client,
            new ExecutorLauncher(attempt, settings, driver),
            settings,
            listener,
            idPrefix);
    work.add(
        () -> {
          containerManager = next;
          changed();
        });
    return next;
  }

  void later(Runnable step) {
    work.add(step);
  }

  /** There is something to tell the ResourceManager. */
  void changed() {
    lastChange = now();
    nextHeartbeat = lastChange;
  }

  /** The ResourceManager should have news within this time. */
  void expectNews(Duration within) {
    eagerUntil = now() + within.toMillis();
    changed();
  }

  static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  private void run(@Nullable String webAddress) {
    try {
      connect();
      registered.complete(
          client
              .registerApplicationMaster(
                  attempt.host(), -1, Objects.requireNonNullElse(webAddress, ""))
              .getMaximumResourceCapability());
      eagerUntil = now();
      changed();
      unregister(beatUntilVerdict());
      unregistered.complete(true);
    } catch (Throwable e) {
      registered.completeExceptionally(e);
      unregistered.completeExceptionally(e);
    }
  }

  private void connect() {
    client.init(attempt.configuration());
    client.start();
  }

  private FinalStatus beatUntilVerdict() throws InterruptedException, IOException, YarnException {
    while (finalStatus == null) {
      try {
        turn();
      } catch (OutOfMemoryError e) {
        // The application has filled the heap and will say so. Dying here would have it run again.
        Thread.sleep(100);
      }
    }
    return finalStatus;
  }

  private void turn() throws InterruptedException, IOException, YarnException {
    Runnable step = work.poll(nextHeartbeat - now(), TimeUnit.MILLISECONDS);
    for (; step != null; step = work.poll()) {
      step.run();
    }
    if (containerManager != null) {
      containerManager.reconcile();
    }
    if (finalStatus == null && now() - nextHeartbeat >= 0) {
      heartbeat();
    }
  }

  private void heartbeat() throws IOException, YarnException {
    nextHeartbeat = now() + pause();
    AllocateResponse response;
    try {
      response = client.allocate(PROGRESS);
      failedHeartbeats = 0;
    } catch (IOException | YarnException e) {
      if (e instanceof ApplicationAttemptNotFoundException
          || ++failedHeartbeats == MOST_FAILED_CALLS) {
        throw e;
      }
      LOG.warn("A heartbeat to the ResourceManager failed.", e);
      return;
    }
    if (containerManager != null) {
      containerManager.hear(response);
      containerManager.reconcile();
      nextHeartbeat = Math.min(nextHeartbeat, now() + pause());
    }
  }

  private long pause() {
    Settings settings = attempt.plan().settings();
    long expiry = attempt.expiry().toMillis();
    long longest = Math.min(settings.get(YarnSettings.HEARTBEAT_INTERVAL).toMillis(), expiry / 2);
    if ((containerManager == null || !containerManager.isWaiting()) && now() - eagerUntil >= 0) {
      return longest;
    }
    return Math.min(
        longest,
        Math.max(
            settings.get(YarnSettings.EAGER_INTERVAL).toMillis(), (now() - lastChange) / BACK_OFF));
  }

  /** A call that is cut off is repeated, since YARN would otherwise run the application again. */
  private void unregister(FinalStatus outcome) throws IOException, YarnException {
    for (int failures = 1; ; failures++) {
      try {
        client.unregisterApplicationMaster(
            outcome.status(), ClosingTable.after(outcome.diagnostics()), attempt.historyAddress());
        return;
      } catch (IOException e) {
        if (failures == MOST_FAILED_CALLS) {
          throw e;
        }
        LOG.warn("Could not tell the ResourceManager the outcome. Trying again.", e);
      }
    }
  }
}
