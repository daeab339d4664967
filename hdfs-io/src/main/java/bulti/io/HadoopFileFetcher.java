package bulti.io;

import bulti.core.files.FileFetcher;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** Fetches added files from any Hadoop file system. */
public final class HadoopFileFetcher implements FileFetcher {
  @Override
  public void fetch(Settings settings, URI source, Path target) throws IOException {
    Configuration configuration = HadoopSetup.newConfiguration(settings);
    var path = new org.apache.hadoop.fs.Path(source);
    FileSystem system = path.getFileSystem(configuration);
    copy(system, system.getFileStatus(path), target);
  }

  private static void copy(FileSystem system, FileStatus source, Path target) throws IOException {
    if (source.isDirectory()) {
      Files.createDirectory(target);
      for (FileStatus child : system.listStatus(source.getPath())) {
        copy(system, child, target.resolve(child.getPath().getName()));
      }
    } else {
      try (InputStream in = system.open(source.getPath())) {
        Files.copy(in, target);
      }
    }
  }
}
