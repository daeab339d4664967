package bulti.submit.yarn;

import bulti.appmaster.containers.YarnExecutors;
import bulti.appmaster.launch.ContainerFile;
import bulti.appmaster.launch.ContainerJvm;
import bulti.appmaster.launch.ContainerSize;
import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.launch.NodeJava;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.loading.UserClassLoader;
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
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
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

  /** What was asked for, in case it must be submitted again. */
  private record Order(
      ContainerFiles containerFiles,
      LaunchPlan.Driver driver,
      Secret secret,
      Consumer<ApplicationId> onSubmitted) {}

  private final Settings settings;
  private final EngineFiles.Source engine;
  private final Configuration configuration;
  private final UserGroupInformation user;
  private final ResourceManagerClient yarn;
  private final BackgroundWork<YarnClientApplication> blank;
  private final BackgroundWork<StagingArea> opening;

  private volatile @Nullable ApplicationId latest;

  /** Set from the first submit until the application runs or is submitted again. */
  private volatile @Nullable Order unstarted;

  // Guarded by this.
  private @Nullable StagingArea area;
  private @Nullable StagingFolder folder;
  private @Nullable ApplicationId alive;
  private @Nullable BackgroundWork<?> handing;
  private @Nullable BackgroundWork<?> sweep;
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
    // Loaded in the background while a refused submit exits, it would log a stack trace.
    ShutdownHookManager unused = ShutdownHookManager.get();
    blank = yarn.begin(YarnClient::createApplication);
    opening = BackgroundWork.start(user, () -> StagingArea.open(settings, configuration));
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

  /** The id under which the application was last submitted. */
  ApplicationId application() {
    return Objects.requireNonNull(latest);
  }

  /**
   * Stages the application and hands it to YARN.
   *
   * @param onSubmitted hears its id, and the new one if {@link #report} submits it again
   */
  void submit(
      ContainerFiles containerFiles,
      LaunchPlan.Driver driver,
      Secret secret,
      Consumer<ApplicationId> onSubmitted)
      throws IOException {
    Order order = new Order(containerFiles, driver, secret, onSubmitted);
    unstarted = order;
    submit(order, yarn.answer(blank), false);
  }

  /**
   * How the application fares. Only a container can tell what Java its node has, so one that found
   * none is submitted again with this JVM's own, and the report is the new application's.
   */
  ApplicationReport report() throws IOException {
    ApplicationReport report = yarn.report(application());
    Order order = unstarted;
    if (report.getYarnApplicationState() == YarnApplicationState.RUNNING) {
      unstarted = null;
    } else if (order != null
        && report.getYarnApplicationState() == YarnApplicationState.FAILED
        && NodeJava.isWanted(report.getDiagnostics())) {
      unstarted = null;
      System.err.println("The node's Java is too old. Submitting again, with this machine's Java.");
      removeFolder();
      submit(order, yarn.ask(YarnClient::createApplication), true);
      return yarn.report(application());
    }
    return report;
  }

  private synchronized void removeFolder() throws IOException {
    requireOpen();
    ended();
    remove(Objects.requireNonNull(folder));
  }

  private void remove(StagingFolder staging) throws IOException {
    BackgroundWork.start(
            user,
            () -> {
              staging.remove();
              return staging;
            })
        .await(yarn.patience(), "The file system of " + staging.uri());
  }

  private void submit(Order order, YarnClientApplication application, boolean needsJava)
      throws IOException {
    try {
      Resource largest = application.getNewApplicationResponse().getMaximumResourceCapability();
      boolean hosted = order.driver() instanceof LaunchPlan.Hosted;
      ContainerSize size = MasterRequest.size(settings, hosted);
      size.check(hosted ? "spark.driver" : "spark.yarn.am", largest);
      YarnExecutors.check(settings, largest);
      ApplicationSubmissionContext request = application.getApplicationSubmissionContext();
      MasterRequest.describe(request, settings, size);
      StagingFolder staging = createFolder(request.getApplicationId());
      request.setAMContainerSpec(
          BackgroundWork.start(
                  user, () -> stage(order, needsJava, staging, request.getApplicationId()))
              .await(Duration.ofDays(1), "The staging folder " + staging.uri()));
      latest = handOver(request, hosted);
      order.onSubmitted().accept(application());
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
      BackgroundWork.start(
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
      Order order, boolean needsJava, StagingFolder staging, ApplicationId application)
      throws IOException {
    ContainerFiles containerFiles = order.containerFiles();
    LaunchPlan.Driver driver = order.driver();
    BackgroundWork<EngineFiles> stagingEngine =
        BackgroundWork.start(user, () -> engine.stage(staging, configuration));
    List<ContainerFile> files = new ArrayList<>(containerFiles.stage(staging, configuration));
    List<ContainerFile> masterFiles = new ArrayList<>();
    if (driver instanceof LaunchPlan.Hosted && settings.isSet(YarnSettings.KEYTAB)) {
      masterFiles.add(
          ContainerFiles.stage(
              LaunchPlan.KEYTAB,
              ContainerFiles.uri(Login.keytab(settings)),
              LocalResourceType.FILE,
              "keytab",
              staging,
              configuration));
    }
    EngineFiles.java(staging, needsJava).ifPresent(files::add);
    EngineFiles engineFiles = stagingEngine.await();
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    ClassLoader classes =
        driver instanceof LaunchPlan.Hosted
            ? new UserClassLoader(containerFiles.jarsHere(), own)
            : own;
    Credentials credentials =
        MasterRequest.credentials(settings, configuration, staging.uri(), order.secret(), classes);
    files.addAll(engineFiles.files());
    LaunchPlan plan =
        new LaunchPlan(
            settings,
            user(),
            staging.uri(),
            files,
            engineFiles.classPath(),
            System.getenv().getOrDefault("SPARK_DIST_CLASSPATH", ""),
            containerFiles.userClassPath(),
            driver);
    // A fault in the executors' options is the user's to see now, not in a container's log.
    ContainerJvm.ofExecutor(plan, settings, application.toString(), "1").check("the executors");
    FileStatus archive = staging.write(LaunchPlan.ARCHIVE, out -> SiteFiles.pack(plan, out));
    return MasterRequest.container(plan, archive, masterFiles, credentials, application);
  }

  private ApplicationId handOver(ApplicationSubmissionContext request, boolean hosted)
      throws IOException {
    ApplicationId application = request.getApplicationId();
    BackgroundWork<ApplicationId> begun;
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
    BackgroundWork<?> sweeping = sweep;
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
        remove(staging);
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
