package bulti.submit.yarn;

import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.records.ApplicationId;

/** One application's private folder, from which nodes fetch its files. */
final class StagingFolder {
  /** Writes a file's content. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Among the files are the keytab, and the settings with their secrets. */
  private static final FsPermission FILE = new FsPermission((short) 0600);

  private static final int BUFFER_BYTES = 1 << 16;

  private final StagingArea area;
  private final FileSystem files;
  private final Path path;
  private final Settings settings;
  private boolean removed;

  StagingFolder(StagingArea area, ApplicationId application, Settings settings) {
    this.area = area;
    this.files = area.files();
    this.path = area.folderOf(application);
    this.settings = settings;
  }

  URI uri() {
    return path.toUri();
  }

  synchronized void create() throws IOException {
    requirePresent();
    files.mkdirs(path, StagingArea.PRIVATE_FOLDER);
    if (!settings.get(YarnSettings.PRESERVE_STAGING)) {
      open(new Path(path, StagingArea.SWEEPABLE)).close();
    }
  }

  /** Whether nodes can fetch this file from where it is. */
  boolean reaches(URI file) {
    URI own = files.getUri();
    return own.getScheme().equalsIgnoreCase(file.getScheme())
        && String.valueOf(own.getAuthority()).equalsIgnoreCase(String.valueOf(file.getAuthority()));
  }

  FileStatus write(String name, Content content) throws IOException {
    Path file = new Path(path, name);
    try (OutputStream out = open(file)) {
      content.writeTo(out);
    }
    return files.getFileStatus(file);
  }

  Optional<FileStatus> findShared(String name) throws IOException {
    return area.findOwn(area.runtime(name));
  }

  /**
   * Finds the runtime in the user's area, or puts it there. It appears by a rename that replaces
   * nothing, so of several submits at once one wins and all use its copy.
   */
  FileStatus share(String name, Content content) throws IOException {
    Path shared = area.runtime(name);
    Optional<FileStatus> found = area.findOwn(shared);
    if (found.isPresent()) {
      return found.get();
    }
    Path upload = write(name, content).getPath();
    files.mkdirs(shared.getParent(), StagingArea.PRIVATE_FOLDER);
    if (files.exists(shared) || !files.rename(upload, shared)) {
      files.delete(upload, false);
    }
    return area.findOwn(shared)
        .orElseThrow(
            () -> new SubmissionException("Could not put Bulti's runtime at " + shared + "."));
  }

  private synchronized OutputStream open(Path file) throws IOException {
    requirePresent();
    short replication =
        settings
            .find(YarnSettings.REPLICATION)
            .map(Integer::shortValue)
            .orElse(files.getDefaultReplication(file));
    return files.create(
        file, FILE, false, BUFFER_BYTES, replication, files.getDefaultBlockSize(file), null);
  }

  /** An upload that a signal overtook must not bring the folder back. */
  private void requirePresent() throws SubmissionException {
    if (removed) {
      throw new SubmissionException("The submit was stopped.");
    }
  }

  /** Removes the folder, unless it is to be preserved. */
  synchronized void remove() throws IOException {
    removed = true;
    if (!settings.get(YarnSettings.PRESERVE_STAGING)) {
      files.delete(path, true);
    }
  }
}
