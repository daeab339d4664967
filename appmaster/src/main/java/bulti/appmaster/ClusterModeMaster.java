package bulti.appmaster;

import bulti.appmaster.containers.ApplicationAttempt;
import bulti.appmaster.containers.FinalStatus;
import bulti.appmaster.containers.Registration;
import bulti.appmaster.launch.ContainerJvm;
import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.launch.References;
import bulti.appmaster.security.DelegationTokens;
import bulti.appmaster.security.TokenRenewer;
import bulti.appmaster.security.TokenSources;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.loading.UserClassLoader;
import bulti.core.loading.UserMain;
import bulti.core.log.Log;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.transport.TransportSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The ApplicationMaster that runs the application's main method. What that does is final: a return,
 * an exception or System.exit. Any other end leaves the attempt registered, so YARN tries again.
 */
final class ClusterModeMaster {
  private static final Log LOG = Log.of(ClusterModeMaster.class);

  private final ApplicationAttempt attempt;
  private final LaunchPlan.Hosted main;
  private final Settings settings;

  /** Whether this JVM's exit is the ApplicationMaster's own doing. */
  private volatile boolean decided;

  ClusterModeMaster(ApplicationAttempt attempt, LaunchPlan.Hosted main) {
    this.attempt = attempt;
    this.main = main;
    this.settings = attempt.plan().settings();
  }

  /** Returns the process's exit code. */
  int run() throws IOException {
    logIn();
    Registration registration = Registration.begin(attempt, null);
    // Hadoop's clients cannot start in a JVM that is ending, and main may call System.exit at once.
    ClusterModeSupplies.host(attempt, registration, registration.largestContainer());
    ClassLoader loader =
        UserClassLoader.of(attempt.plan().userClassPath().stream().map(Path::of).toList());
    if (TokenRenewer.isWanted(settings)) {
      TokenRenewer.start(
          settings,
          keytab(),
          new TokenSources(settings, attempt.configuration(), attempt.plan().staging(), loader),
          ClusterModeSupplies::renewCredentials);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::noteExit, "bulti-exit-note"));

    CompletableFuture<Optional<Throwable>> outcome = new CompletableFuture<>();
    new Thread(() -> outcome.complete(runMain(loader)), "Driver").start();
    try {
      CompletableFuture.anyOf(outcome, registration.ending()).join();
    } catch (CompletionException e) {
      decided = true;
      LOG.error("The ResourceManager is lost, or has given this attempt up.", e);
      return ApplicationMaster.HEARTBEAT_FAILURE;
    }
    if (Shutdown.hasBegun()) {
      // The hooks have stopped the context under main's feet, so its outcome says nothing.
      return ApplicationMaster.UNCAUGHT_EXCEPTION;
    }
    if (outcome.join().isEmpty() && ClusterModeSupplies.hasOpenContext()) {
      // This ends as System.exit(0) does, so the context's hook is done when the submitter is told.
      return ApplicationMaster.SUCCESS;
    }
    decided = true;
    return conclude(registration, outcome.join());
  }

  private void logIn() throws IOException {
    if (!UserGroupInformation.isSecurityEnabled()) {
      return;
    }
    UserGroupInformation account = UserGroupInformation.getLoginUser();
    String owner = attempt.plan().user();
    if (settings.isSet(YarnSettings.KEYTAB)) {
      UserGroupInformation.loginUserFromKeytab(settings.get(YarnSettings.PRINCIPAL), keytab());
    } else if (!account.getShortUserName().equals(owner)) {
      // The container runs under another account, in whose home relative paths would begin.
      UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser(owner));
    }
    UserGroupInformation.getLoginUser().addCredentials(account.getCredentials());
  }

  private static String keytab() {
    return Path.of(LaunchPlan.KEYTAB).toAbsolutePath().toString();
  }

  private Optional<Throwable> runMain(ClassLoader loader) {
    try {
      settings.values().forEach(System::setProperty);
      System.setProperty(CoreSettings.MASTER.key(), "yarn");
      System.setProperty(CoreSettings.DEPLOY_MODE.key(), "cluster");
      System.setProperty(TransportSettings.DRIVER_HOST.key(), attempt.host());
      System.setProperty("spark.yarn.app.id", attempt.application());
      if (settings.isSet(YarnSettings.KEYTAB)) {
        System.setProperty(YarnSettings.KEYTAB.key(), keytab());
      }
      UserMain.find(main.mainClass(), loader)
          .run(main.arguments().stream().map(References::expandArgument).toList());
      return Optional.empty();
    } catch (Throwable thrown) {
      return Optional.of(thrown);
    }
  }

  private int conclude(Registration registration, Optional<Throwable> failure) {
    failure.ifPresent(thrown -> LOG.error("The application failed.", thrown));
    if (failure.isPresent() && attempt.number() < attemptsForExceptions()) {
      return ApplicationMaster.USER_EXCEPTION;
    }
    registration.end(failure.map(FinalStatus::thrown).orElse(FinalStatus.SUCCESS)).join();
    attempt.removeStaging();
    return failure.isPresent() ? ApplicationMaster.USER_EXCEPTION : ApplicationMaster.SUCCESS;
  }

  /** Running main again repeats what it has done, so it takes the user's explicit wish. */
  private int attemptsForExceptions() {
    Configuration yarn = attempt.configuration();
    int allowed =
        yarn.getInt(
            YarnConfiguration.GLOBAL_RM_AM_MAX_ATTEMPTS,
            yarn.getInt(
                YarnConfiguration.RM_AM_MAX_ATTEMPTS,
                YarnConfiguration.DEFAULT_RM_AM_MAX_ATTEMPTS));
    return Math.min(allowed, settings.find(YarnSettings.MAX_ATTEMPTS).orElse(1));
  }

  /** If the application has called System.exit, leaves {@link ExitReporter} what it needs. */
  private void noteExit() {
    if (decided || Shutdown.isBySignal()) {
      return;
    }
    try {

      Path note =
          Files.createFile(
              Path.of(ContainerJvm.EXIT_NOTE),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      Files.write(
          note, DelegationTokens.bytes(UserGroupInformation.getLoginUser().getCredentials()));
    } catch (IOException e) {
      LOG.error("The application's exit status cannot be reported.", e);
    }
  }
}
