package bulti.ui.history;

import bulti.core.settings.Settings;
import bulti.io.HadoopSetup;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem.HdfsDataOutputStreamBuilder;

/**
 * A folder of event logs. A local one is written directly, since Hadoop's local file system holds
 * back what a killed driver should have left.
 */
public abstract class LogFiles {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/.*");

  private LogFiles() {}

  /** As in Spark, a folder without a scheme is local. */
  static LogFiles in(String folder, Settings settings) throws IOException {
    LogFiles files = isLocal(folder) ? new Local(localPath(folder)) : OnHadoop.of(folder, settings);
    if (!files.isFolder()) {
      throw new FileNotFoundException(
          "The event log's folder "
              + folder
              + " does not exist. Make it, or set spark.eventLog.dir to another.");
    }
    return files;
  }

  public static InputStream read(String log) throws IOException {
    return isLocal(log)
        ? Files.newInputStream(localPath(log))
        : OnHadoop.read(log, Settings.DEFAULTS);
  }

  private static boolean isLocal(String location) {
    return location.startsWith("file:/") || !SCHEME.matcher(location).matches();
  }

  private static Path localPath(String location) {
    return Path.of(
        location.startsWith("file:/")
            ? URI.create(location.replace(" ", "%20")).getPath()
            : location);
  }

  abstract boolean isFolder() throws IOException;

  abstract boolean exists(String name) throws IOException;

  /** A new file for the owner and their group. What is flushed can be read at once. */
  abstract OutputStream create(String name) throws IOException;

  abstract void replace(String from, String to) throws IOException;

  abstract void delete(String name) throws IOException;

  void close() throws IOException {}

  private static final class Local extends LogFiles {
    private final Path folder;

    Local(Path folder) {
      this.folder = folder;
    }

    @Override
    boolean isFolder() {
      return Files.isDirectory(folder);
    }

    @Override
    boolean exists(String name) {
      return Files.exists(folder.resolve(name));
    }

    @Override
    OutputStream create(String name) throws IOException {
      var permissions = PosixFilePermissions.fromString("rw-rw----");
      Path file =
          Files.createFile(folder.resolve(name), PosixFilePermissions.asFileAttribute(permissions));
      return Files.newOutputStream(Files.setPosixFilePermissions(file, permissions));
    }

    @Override
    void replace(String from, String to) throws IOException {
      Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    void delete(String name) throws IOException {
      Files.deleteIfExists(folder.resolve(name));
    }
  }

  private static final class OnHadoop extends LogFiles {
    private final FileSystem system;
    private final org.apache.hadoop.fs.Path folder;

    OnHadoop(String location, Settings settings) throws IOException {
      var configuration = HadoopSetup.newConfiguration(settings);
      configuration.setBoolean("fs.automatic.close", false);
      var named = new org.apache.hadoop.fs.Path(location);
      // Its own instance, which a program that closes the shared one does not close.
      FileSystem first = FileSystem.newInstance(named.toUri(), configuration);
      if (first instanceof ViewFileSystem && first.exists(named)) {
        // ViewFs would hide what HDFS can be asked for.
        try (first) {
          folder = first.resolvePath(named);
        }
        system = FileSystem.newInstance(folder.toUri(), configuration);
      } else {
        folder = named;
        system = first;
      }
    }

    static LogFiles of(String location, Settings settings) throws IOException {
      return new OnHadoop(location, settings);
    }

    static InputStream read(String location, Settings settings) throws IOException {
      OnHadoop file = new OnHadoop(location, settings);
      return file.system.open(file.folder);
    }

    @Override
    boolean isFolder() throws IOException {
      return system.exists(folder) && system.getFileStatus(folder).isDirectory();
    }

    @Override
    boolean exists(String name) throws IOException {
      return system.exists(pathOf(name));
    }

    @Override
    OutputStream create(String name) throws IOException {
      FSDataOutputStreamBuilder<?, ?> builder = system.createFile(pathOf(name));
      // An erasure-coded file takes no notice of a flush.
      if (builder instanceof HdfsDataOutputStreamBuilder hdfs) {
        hdfs.replicate();
      }
      FSDataOutputStream file =
          builder.overwrite(false).permission(new FsPermission("660")).build();
      system.setPermission(pathOf(name), new FsPermission("660"));
      return new FSDataOutputStream(file, null) {
        @Override
        public void flush() throws IOException {
          file.hflush();
        }
      };
    }

    @Override
    void replace(String from, String to) throws IOException {
      delete(to);
      if (!system.rename(pathOf(from), pathOf(to))) {
        throw new IOException(pathOf(from) + " could not be renamed.");
      }
    }

    @Override
    void delete(String name) throws IOException {
      system.delete(pathOf(name), false);
    }

    @Override
    void close() throws IOException {
      system.close();
    }

    private org.apache.hadoop.fs.Path pathOf(String name) {
      return new org.apache.hadoop.fs.Path(folder, name);
    }
  }
}
