package bulti.io.store;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * Hadoop's local file system, which without its native library starts {@code chmod} for each file
 * it writes and {@code ls} for each that it lists. This one asks the JDK. It also lists in order of
 * name, and creates files exclusively, as HDFS does.
 */
public final class ForklessFileSystem extends LocalFileSystem {
  public ForklessFileSystem() {
    super(new Disk());
  }

  static void install(Configuration configuration) {
    if (configuration.get("fs.file.impl") == null) {
      configuration.set("fs.file.impl", ForklessFileSystem.class.getName());
      // The cache is shared with the application, and holds whichever class was asked for first.
      configuration.setBoolean("fs.file.impl.disable.cache", true);
    }
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    if (!overwrite) {
      Files.createFile(pathToFile(file).toPath());
    }
    return super.createNonRecursive(
        file, permission, true, bufferSize, replication, blockSize, progress);
  }

  /** Leaves the file where it is. Hadoop would move it away to a folder of bad files. */
  @Override
  public boolean reportChecksumFailure(
      Path file, FSDataInputStream in, long inPosition, FSDataInputStream sums, long sumsPosition) {
    return false;
  }

  private static final class Disk extends RawLocalFileSystem {
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      PosixFileAttributes found;
      try {
        found = Files.readAttributes(file.toPath(), PosixFileAttributes.class);
      } catch (NoSuchFileException e) {
        throw new FileNotFoundException("File " + path + " was just removed");
      }
      return new FileStatus(
          found.size(),
          found.isDirectory(),
          1,
          getDefaultBlockSize(path),
          found.lastModifiedTime().toMillis(),
          found.lastAccessTime().toMillis(),
          FsPermission.valueOf("-" + PosixFilePermissions.toString(found.permissions())),
          found.owner().getName(),
          found.group().getName(),
          makeQualified(new Path(file.getPath())));
    }

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
      FileStatus[] entries = super.listStatus(folder);
      Arrays.sort(entries);
      return entries;
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      String symbols =
          permission.getUserAction().SYMBOL
              + permission.getGroupAction().SYMBOL
              + permission.getOtherAction().SYMBOL;
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(), PosixFilePermissions.fromString(symbols));
    }
  }
}
