package bulti.driver.broadcast;

import bulti.core.files.FileTrees;
import bulti.core.log.Log;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The driver's private folder for what it shares, made when it is first needed. */
final class BlobFolder implements AutoCloseable {
  private static final Log LOG = Log.of(BlobFolder.class);

  private final Settings settings;
  private @Nullable Path root;
  private long names;
  private boolean closed;

  BlobFolder(Settings settings) {
    this.settings = settings;
  }

  /** A path that nothing has yet. */
  synchronized Path newPath(String kind) throws IOException {
    return root().resolve(kind + "-" + names++);
  }

  /** Where added files go. In cluster mode they join those that the container came with. */
  synchronized Path files() throws IOException {
    return settings.get(CoreSettings.DEPLOY_MODE).equals("cluster")
        ? Path.of("").toAbsolutePath()
        : Files.createDirectories(root().resolve("files"));
  }

  private Path root() throws IOException {
    if (closed) {
      throw new IllegalStateException("The context has been stopped.");
    }
    List<Path> candidates = FileTrees.scratchRoots(settings, System.getenv());
    for (int index = 0; root == null; index++) {
      try {
        Path parent = Files.createDirectories(candidates.get(index));
        root = Files.createTempDirectory(parent, "bulti-shared-").toAbsolutePath();
      } catch (IOException e) {
        if (index == candidates.size() - 1) {
          throw new IOException("No local folder can be written: " + candidates, e);
        }
      }
    }
    return root;
  }

  static void delete(Path path) {
    try {
      FileTrees.delete(path);
    } catch (IOException | DirectoryIteratorException e) {
      LOG.warn("Could not remove " + path, e);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (root != null) {
      delete(root);
    }
  }
}
