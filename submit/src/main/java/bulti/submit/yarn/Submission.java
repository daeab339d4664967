package bulti.submit.yarn;

import bulti.appmaster.YarnSettings;
import bulti.appmaster.fleet.YarnExecutors;
import bulti.appmaster.launch.ContainerFile;
import bulti.appmaster.launch.ContainerJvm;
import bulti.appmaster.launch.ContainerSize;
import bulti.appmaster.launch.LaunchPlan;
import bulti.core.log.Log;
import bulti.core.settings.Settings;
import bulti.core.transport.Secret;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * One application's way onto the cluster. Closing it kills an application that has neither ended
 * nor been left to itself, and removes the staging folder.
 */
final class Submission implements AutoCloseable {
  private static final Log LOG = Log.of(Submission.class);

  private final Settings settings;
  private final EngineFiles.Source engine;
  private final Configuration configuration;
  private final UserGroupInformation user;
  private final ResourceManagerClient yarn;
  private final Errand<YarnClientApplication> blank;
  private final Errand<StagingArea> opening;

  // Guarded by this.
  private @Nullable StagingArea area;
  private @Nullable StagingFolder folder;
  private @Nullable ApplicationId alive;
  private @Nullable Errand<?> handing;
  private @Nullable Errand<?> sweep;
  private boolean outlivesSubmitter;
  private boolean closed;

  /** Begins to speak to the ResourceManager and the file system, both at once. */
  Submission(Settings settings) throws IOException {
    SiteFiles.require(settings);
    this.settings = settings;
    engine = EngineFiles.source(settings);
    configuration = SiteFiles.configuration(settings);
    user = UserGroupInformation.getCurrentUser();
    yarn = new ResourceManagerClient(configuration);
    blank = yarn.begin(YarnClient::createApplication);
    opening = Errand.start(user, () -> StagingArea.open(settings, configuration));
  }

  Configuration configuration() {
    return configuration;
  }

  String user() {
    return user.getShortUserName();
  }

  ResourceManagerClient yarn() {
    return yarn;
  }

  synchronized URI staging() {
    return Objects.requireNonNull(folder).uri();
  }

  /** Stages the application and hands it to YARN. */
  ApplicationId submit(Cargo cargo, LaunchPlan.Driver driver, Secret secret) throws IOException {
    try {
      YarnClientApplication application = yarn.answer(blank);
      Resource largest = application.getNewApplicationResponse().getMaximumResourceCapability();
      boolean hosted = driver instanceof LaunchPlan.Hosted;
      ContainerSize size = MasterRequest.size(settings, hosted);
      size.check(hosted ? "spark.driver" : "spark.yarn.am", largest);
      YarnExecutors.check(settings, largest);
      ApplicationSubmissionContext request = application.getApplicationSubmissionContext();
      MasterRequest.describe(request, settings, size);
      StagingFolder staging = createFolder(request.getApplicationId());
      request.setAMContainerSpec(
          Errand.start(
                  user, () -> stage(cargo, driver, secret, staging, request.getApplicationId()))
              .await(Duration.ofDays(1), "The staging folder " + staging.uri()));
      return handOver(request, hosted);
    } catch (IllegalArgumentException e) {
      throw new SubmissionException(String.valueOf(e.getMessage()), e);
    }
  }

  private StagingFolder createFolder(ApplicationId application) throws IOException {
    String name = "The file system " + StagingArea.locate(settings, configuration);
    StagingArea opened = opening.await(yarn.patience(), name);
    StagingFolder created = new StagingFolder(opened, application, settings);
    synchronized (this) {
      area = opened;
      requireOpen();
      Errand.start(
              user,
              () -> {
                created.create();
                return created;
              })
          .await(yarn.patience(), name);
      folder = created;
    }
    return created;
  }

  private ContainerLaunchContext stage(
      Cargo cargo,
      LaunchPlan.Driver driver,
      Secret secret,
      StagingFolder staging,
      ApplicationId application)
      throws IOException {
    Errand<EngineFiles> stagingEngine =
        Errand.start(user, () -> engine.stage(staging, configuration));
    List<ContainerFile> files = new ArrayList<>(cargo.stage(staging, configuration));
    List<ContainerFile> masterFiles = new ArrayList<>();
    if (driver instanceof LaunchPlan.Hosted && settings.isSet(YarnSettings.KEYTAB)) {
      masterFiles.add(
          Cargo.stage(
              LaunchPlan.KEYTAB,
              Cargo.uri(Login.keytab(settings)),
              LocalResourceType.FILE,
              "keytab",
              staging,
              configuration));
    }
    EngineFiles engineFiles = stagingEngine.await();
    Credentials credentials =
        MasterRequest.credentials(settings, configuration, staging.uri(), secret);
    files.addAll(engineFiles.files());
    LaunchPlan plan =
        new LaunchPlan(
            settings,
            user(),
            staging.uri(),
            files,
            engineFiles.classPath(),
            System.getenv().getOrDefault("SPARK_DIST_CLASSPATH", ""),
            cargo.userClassPath(),
            driver);
    // A fault in the executors' options is the user's to see now, not in a container's log.
    ContainerJvm unused = ContainerJvm.ofExecutor(plan, settings, application.toString(), "1");
    FileStatus archive = staging.write(LaunchPlan.ARCHIVE, out -> SiteFiles.pack(plan, out));
    return MasterRequest.container(plan, archive, masterFiles, credentials, application);
  }

  private ApplicationId handOver(ApplicationSubmissionContext request, boolean hosted)
      throws IOException {
    ApplicationId application = request.getApplicationId();
    Errand<ApplicationId> begun;
    // Begun under the lock, so that a signal finds the application either unsubmitted or to be
    // killed.
    synchronized (this) {
      requireOpen();
      alive = application;
      outlivesSubmitter = hosted;
      begun = yarn.begin(client -> client.submitApplication(request));
      handing = begun;
    }
    yarn.insist(begun);
    synchronized (this) {
      handing = null;
      if (!closed) {
        StagingArea own = Objects.requireNonNull(area);
        sweep =
            yarn.begin(
                client -> {
                  own.sweep(client, application);
                  return application;
                });
      }
    }
    return application;
  }

  private void requireOpen() throws SubmissionException {
    if (closed) {
      throw new SubmissionException("The submit was stopped.");
    }
  }

  /** The application has ended, so there is nothing to kill. */
  synchronized void ended() {
    alive = null;
  }

  /** The application goes on by itself, and will remove its own staging folder. */
  synchronized void detach() {
    alive = null;
    folder = null;
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    ApplicationId application = alive;
    StagingFolder staging = folder;
    Errand<?> sweeping = sweep;
    try (yarn;
        StagingArea opened = area) {
      if (handing != null) {
        // A kill must not overtake the submit.
        handing.finishOrCancel(yarn.patience());
      }
      if (application != null) {
        kill(application);
      }
      if (staging != null) {
        Errand.start(
                user,
                () -> {
                  staging.remove();
                  return staging;
                })
            .await(yarn.patience(), "The file system of " + staging.uri());
      }
      if (sweeping != null) {
        sweeping.await(yarn.patience(), "The file system with earlier staging folders");
      }
    } catch (IOException e) {
      LOG.warn("Could not clean up after the application. " + e.getMessage());
    }
  }

  /** A driver on the cluster would go on as an orphan, so its kill waits out a restart. */
  private void killPatiently(ApplicationId application) throws IOException {
    String reason = "Its submitter was stopped.";
    try {
      yarn.kill(application, reason);
    } catch (SubmissionException e) {
      boolean away =
          e.getCause() instanceof TimeoutException || e.getCause() instanceof IOException;
      if (!outlivesSubmitter || !away) {
        throw e;
      }
      System.err.println(
          "The ResourceManager does not answer. Still trying to kill " + application + ".");
      yarn.insist(yarn.begin(ResourceManagerClient.killing(application, reason)));
    }
  }

  private void kill(ApplicationId application) throws IOException {
    try {
      killPatiently(application);
    } catch (SubmissionException e) {
      // YARN keeps no record of some applications that it refuses.
      if (!(e.getCause() instanceof ApplicationNotFoundException)) {
        throw new SubmissionException(
            e.getMessage() + " It may still be running: yarn application -kill " + application, e);
      }
    }
  }
}
