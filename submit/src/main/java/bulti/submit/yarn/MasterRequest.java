package bulti.submit.yarn;

import bulti.appmaster.ApplicationMaster;
import bulti.appmaster.ExitReporter;
import bulti.appmaster.launch.ContainerFile;
import bulti.appmaster.launch.ContainerJvm;
import bulti.appmaster.launch.ContainerSize;
import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.security.DelegationTokens;
import bulti.appmaster.security.TokenSources;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.jvm.JvmOptions;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.transport.Secret;
import bulti.submit.options.SubmitSettings;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LogAggregationContext;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.client.util.YarnClientUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** What the ResourceManager is asked to start: the application and its first container. */
final class MasterRequest {
  private MasterRequest() {}

  static ContainerSize size(Settings settings, boolean hostsDriver) {
    return hostsDriver ? ContainerSize.ofDriver(settings) : ContainerSize.ofMaster(settings);
  }

  static void describe(
      ApplicationSubmissionContext request, Settings settings, ContainerSize size) {
    request.setApplicationName(settings.find(CoreSettings.APP_NAME).orElse("Bulti"));
    request.setApplicationType(settings.get(YarnSettings.APPLICATION_TYPE));
    request.setQueue(settings.get(YarnSettings.QUEUE));
    request.setApplicationTags(Set.copyOf(settings.get(YarnSettings.TAGS)));
    settings.find(YarnSettings.PRIORITY).map(Priority::newInstance).ifPresent(request::setPriority);
    settings.find(YarnSettings.MAX_ATTEMPTS).ifPresent(request::setMaxAppAttempts);
    settings
        .find(YarnSettings.ATTEMPT_FAILURE_WINDOW)
        .map(Duration::toMillis)
        .ifPresent(request::setAttemptFailuresValidityInterval);
    settings
        .find(YarnSettings.ROLLED_LOGS)
        .ifPresent(
            pattern ->
                request.setLogAggregationContext(
                    LogAggregationContext.newInstance(
                        null,
                        null,
                        pattern,
                        settings.find(YarnSettings.UNROLLED_LOGS).orElse(null))));
    request.setResource(size.resource());
    settings
        .find(YarnSettings.MASTER_NODE_LABEL)
        .ifPresent(
            label ->
                request.setAMContainerResourceRequests(
                    List.of(
                        ResourceRequest.newInstance(
                            Priority.newInstance(0),
                            ResourceRequest.ANY,
                            size.resource(),
                            1,
                            true,
                            label))));
  }

  /** The submitter's own tokens, such as a scheduler has forwarded, and those still missing. */
  static Credentials credentials(
      Settings settings,
      Configuration configuration,
      URI staging,
      Secret secret,
      ClassLoader application)
      throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    Credentials credentials = DelegationTokens.forContainers(user.getCredentials());
    credentials.addSecretKey(new Text(Secret.CREDENTIAL_NAME), secret.bytes());

    if (UserGroupInformation.isSecurityEnabled() && Login.hasTicket(user)) {
      String renewer = YarnClientUtils.getRmPrincipal(configuration);
      if (renewer == null) {
        throw new SubmissionException(
            "The cluster is secure, and its configuration lacks "
                + YarnConfiguration.RM_PRINCIPAL
                + ".");
      }
      new TokenSources(settings, configuration, staging, application)
          .fetchFirst(renewer, credentials);
    }
    return credentials;
  }

  /** Takes the plan, the archive that holds it, and what only this container gets. */
  static ContainerLaunchContext container(
      LaunchPlan plan,
      FileStatus archive,
      List<ContainerFile> ownFiles,
      Credentials credentials,
      ApplicationId application)
      throws IOException {
    List<ContainerFile> files =
        new ArrayList<>(plan.withArchive(archive.getLen(), archive.getModificationTime()).files());
    files.addAll(ownFiles);
    List<String> main =
        List.of(
            ApplicationMaster.class.getName(),
            Long.toString(archive.getLen()),
            Long.toString(archive.getModificationTime()));
    ContainerJvm jvm = jvm(plan, application);
    jvm.check(plan.driver() instanceof LaunchPlan.Hosted ? "the driver" : "the ApplicationMaster");
    return jvm.context(
        plan.driver() instanceof LaunchPlan.Hosted
            ? jvm.runAndReport(main, ExitReporter.class.getName())
            : jvm.runLightly(main),
        files,
        credentials);
  }

  private static ContainerJvm jvm(LaunchPlan plan, ApplicationId application) {
    Settings settings = plan.settings();
    boolean hosted = plan.driver() instanceof LaunchPlan.Hosted;
    String options =
        hosted
            ? settings.get(SubmitSettings.DEFAULT_JAVA_OPTIONS)
                + " "
                + settings.get(SubmitSettings.JAVA_OPTIONS)
            : settings.get(YarnSettings.MASTER_DEFAULT_JAVA_OPTIONS)
                + " "
                + settings.get(YarnSettings.MASTER_JAVA_OPTIONS);
    // Under Oozie the engine's jars arrive as files, and only the extra class path names them.
    return new ContainerJvm(
        plan,
        size(settings, hosted),
        settings.get(
            hosted ? YarnSettings.DRIVER_LIMITS_PROCESSORS : YarnSettings.MASTER_LIMITS_PROCESSORS),
        JvmOptions.split(options.replace("{{APP_ID}}", application.toString())),
        settings.get(SubmitSettings.CLASS_PATH),
        settings.get(hosted ? SubmitSettings.LIBRARY_PATH : YarnSettings.MASTER_LIBRARY_PATH),
        settings.withPrefix(YarnSettings.MASTER_VARIABLES));
  }
}
