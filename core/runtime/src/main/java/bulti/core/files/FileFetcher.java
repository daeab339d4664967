package bulti.core.files;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** Copies from a file system other than the local one. Found by {@link java.util.ServiceLoader}. */
public interface FileFetcher {
  /**
   * Copies a file, or a folder with all that it holds, to {@code target}, which is not there yet.
   */
  void fetch(Settings settings, URI source, Path target) throws IOException;
}
