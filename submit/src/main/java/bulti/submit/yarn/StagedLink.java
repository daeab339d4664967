package bulti.submit.yarn;

import bulti.appmaster.launch.LaunchPlan;
import bulti.core.settings.Settings;
import bulti.driver.remote.PrivateLink;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.zip.ZipInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;

/** Finds an application's private link in its staging folder, which only its owner can enter. */
final class StagedLink {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private StagedLink() {}

  /** None unless the application is this user's own, and serves pages. */
  static Optional<String> of(ApplicationReport report, Settings settings) throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    String pages = String.valueOf(report.getOriginalTrackingUrl());
    if (report.getYarnApplicationState() != YarnApplicationState.RUNNING
        || !report.getUser().equals(user.getShortUserName())
        || !pages.startsWith("http")) {
      return Optional.empty();
    }
    Configuration configuration = SiteFiles.configuration(settings);
    try {
      return BackgroundWork.start(user, () -> path(report, settings, configuration))
          .await(PATIENCE, "The file system")
          .map(path -> pages + path + "/");
    } catch (SubmissionException e) {
      System.err.println("The private link cannot be read. " + e.getMessage());
      return Optional.empty();
    }
  }

  private static Optional<String> path(
      ApplicationReport report, Settings settings, Configuration configuration) throws IOException {
    try (StagingArea area = StagingArea.open(settings, configuration)) {
      Path archive = new Path(area.folderOf(report.getApplicationId()), LaunchPlan.ARCHIVE);
      if (area.findOwn(archive).isEmpty()) {
        return Optional.empty();
      }
      try (ZipInputStream zip = new ZipInputStream(area.files().open(archive))) {
        // The plan is the archive's first file.
        zip.getNextEntry();
        return PrivateLink.path(((LaunchPlan) new ObjectInputStream(zip).readObject()).settings());
      } catch (ClassNotFoundException e) {
        throw new IOException("Another version of Bulti has submitted the application.", e);
      }
    }
  }
}
