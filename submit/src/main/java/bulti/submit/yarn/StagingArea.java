package bulti.submit.yarn;

import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.Settings;
import bulti.io.store.CloseRetries;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * A user's place on the cluster's file system: staging folders, and the runtimes that they share.
 */
final class StagingArea implements AutoCloseable {
  static final FsPermission PRIVATE_FOLDER = new FsPermission((short) 0700);

  /** The file that marks a staging folder as Bulti's own and not to be preserved. */
  static final String SWEEPABLE = "_BULTI_SWEEPABLE";

  private static final String APPLICATIONS = ".sparkStaging";
  private static final String RUNTIMES = ".bultiRuntime";

  private final FileSystem files;
  private final Path root;
  private final String user;

  private StagingArea(FileSystem files, Path root, String user) {
    this.files = files;
    this.root = root;
    this.user = user;
  }

  /** The file system that the area is on. */
  static URI locate(Settings settings, Configuration configuration) {
    URI named = new Path(settings.find(YarnSettings.STAGING_FOLDER).orElse("/")).toUri();
    return named.getScheme() == null ? FileSystem.getDefaultUri(configuration) : named;
  }

  static StagingArea open(Settings settings, Configuration cluster) throws IOException {
    Configuration configuration = new Configuration(cluster);
    // The folder is removed during shutdown, when Hadoop closes the file systems that it knows of.
    configuration.setBoolean("fs.automatic.close", false);
    CloseRetries.shorten(configuration);
    FileSystem files = FileSystem.newInstance(locate(settings, configuration), configuration);
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    Path root =
        settings
            .find(YarnSettings.STAGING_FOLDER)
            .map(folder -> new Path(folder, user))
            .orElseGet(files::getHomeDirectory);
    return new StagingArea(files, files.makeQualified(root), user);
  }

  FileSystem files() {
    return files;
  }

  Path folderOf(ApplicationId application) {
    return new Path(new Path(root, APPLICATIONS), application.toString());
  }

  Path runtime(String name) {
    return new Path(new Path(root, RUNTIMES), name);
  }

  /** The file, if it is there. It will be run, so one that another user put there is refused. */
  Optional<FileStatus> findOwn(Path path) throws IOException {
    try {
      FileStatus status = files.getFileStatus(path);
      // Object stores and the local file system do not record Hadoop's user.
      if (files.getUri().getScheme().matches("hdfs|viewfs") && !status.getOwner().equals(user)) {
        throw new SubmissionException(
            path
                + " belongs to "
                + status.getOwner()
                + ", not to "
                + user
                + ". Remove it, or set "
                + YarnSettings.STAGING_FOLDER.key()
                + ".");
      }
      return Optional.of(status);
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  /**
   * Removes the folders that Bulti marked, whose applications this ResourceManager knows have
   * ended.
   */
  void sweep(YarnClient yarn, ApplicationId except) throws IOException, YarnException {
    for (FileStatus folder : files.listStatus(new Path(root, APPLICATIONS))) {
      String name = folder.getPath().getName();
      if (name.matches("application_[0-9]+_[0-9]+")
          && !name.equals(except.toString())
          && files.exists(new Path(folder.getPath(), SWEEPABLE))
          && hasEnded(yarn, name)) {
        files.delete(folder.getPath(), true);
      }
    }
  }

  private static boolean hasEnded(YarnClient yarn, String application)
      throws IOException, YarnException {
    try {
      return Progress.hasEnded(yarn.getApplicationReport(ApplicationId.fromString(application)));
    } catch (ApplicationNotFoundException anotherClustersOrNotYetSubmitted) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
