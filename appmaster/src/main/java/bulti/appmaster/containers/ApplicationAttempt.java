package bulti.appmaster.containers;

import bulti.appmaster.launch.LaunchPlan;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.log.Log;
import bulti.core.transport.Secret;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationConstants.Environment;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The attempt that this container is the ApplicationMaster of. */
public record ApplicationAttempt(
    ApplicationAttemptId id, String host, LaunchPlan plan, Configuration configuration) {
  /** Reads the container's variables. */
  public static ApplicationAttempt here(LaunchPlan plan) {
    Configuration configuration = new YarnConfiguration();
    plan.settings().withPrefix("spark.hadoop.").forEach(configuration::set);
    ResourceManagerFailover.quicken(configuration);
    UserGroupInformation.setConfiguration(configuration);
    return new ApplicationAttempt(
        ContainerId.fromString(System.getenv(Environment.CONTAINER_ID.key()))
            .getApplicationAttemptId(),
        System.getenv(Environment.NM_HOST.key()),
        plan,
        configuration);
  }

  public String application() {
    return id.getApplicationId().toString();
  }

  public int number() {
    return id.getAttemptId();
  }

  /** The application's secret, which the submitter put in the container's credentials. */
  public Secret secret() throws IOException {
    return Secret.of(
        UserGroupInformation.getLoginUser()
            .getCredentials()
            .getSecretKey(new Text(Secret.CREDENTIAL_NAME)));
  }

  /** After this much silence the ResourceManager gives the attempt up. */
  Duration expiry() {
    return Duration.ofMillis(
        configuration.getTimeDuration(
            YarnConfiguration.RM_AM_EXPIRY_INTERVAL_MS,
            YarnConfiguration.DEFAULT_RM_AM_EXPIRY_INTERVAL_MS,
            TimeUnit.MILLISECONDS));
  }

  /** Where YARN's link to the application leads once it has ended. */
  String historyAddress() {
    return plan.settings()
        .find(YarnSettings.HISTORY_SERVER)
        .map(server -> server.replace("${hadoopconf-", "${"))
        .map(configuration::substituteCommonVariables)
        .map(server -> server + "/history/" + application() + "/" + number())
        .orElse("");
  }

  /** Removes the staging folder, unless it is to be preserved. */
  public void removeStaging() {
    if (plan.settings().get(YarnSettings.PRESERVE_STAGING)) {
      return;
    }
    try (FileSystem files = FileSystem.newInstance(plan.staging(), configuration)) {
      files.delete(new org.apache.hadoop.fs.Path(plan.staging()), true);
    } catch (IOException e) {
      Log.of(ApplicationAttempt.class).warn("Could not remove " + plan.staging(), e);
    }
  }
}
