package bulti.io.store;

import bulti.core.files.FileTrees;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSExceptionMessages;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's local file system, which without its native library starts {@code chmod} for each file
 * it writes and {@code ls} for each that it lists. This one asks the JDK. It also lists in order of
 * name, creates files exclusively, as HDFS does, and reads as {@link LocalStore} does.
 */
public final class ForklessFileSystem extends LocalFileSystem {
  private boolean verifies = true;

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

  @Override
  public void setVerifyChecksum(boolean verify) {
    super.setVerifyChecksum(verify);
    verifies = verify;
  }

  @Override
  public Path getChecksumFile(Path file) {
    return HadoopListing.child(file.getParent(), "." + file.getName() + ".crc");
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    java.nio.file.Path path = pathToFile(file).toPath();
    if (!Files.isReadable(path)) {
      // Hadoop would call a forbidden file missing.
      throw Files.notExists(path)
          ? LocalFiles.missing(path)
          : new AccessDeniedException(path.toString());
    }
    return verifies && LocalFiles.checksumsOf(path).toFile().exists()
        ? new FSDataInputStream(new Verified(VerifiedInput.open(path, 0)))
        : fs.open(file, bufferSize);
  }

  @Override
  public FileStatus @Nullable [] globStatus(Path pattern) throws IOException {
    return globStatus(pattern, path -> true);
  }

  /** Finds what Hadoop's search finds, and also names with a colon, at which that one fails. */
  @Override
  public FileStatus @Nullable [] globStatus(Path pattern, PathFilter filter) throws IOException {
    String whole = makeQualified(pattern).toUri().getPath();
    List<java.nio.file.Path> matches = new ArrayList<>();
    for (String glob : GlobExpander.expand(whole)) {
      matches.addAll(LocalFiles.expand(glob, ForklessFileSystem::within));
    }
    FileStatus[] found =
        Arrays.stream(((Disk) fs).describe(matches))
            .filter(status -> filter.accept(status.getPath()))
            .toArray(FileStatus[]::new);
    return found.length == 0 && !new GlobFilter(whole).hasPattern() ? null : found;
  }

  private static List<java.nio.file.Path> within(java.nio.file.Path folder, String name)
      throws IOException {
    GlobFilter glob = new GlobFilter(name);
    if (!glob.hasPattern()) {
      return List.of(folder.resolve(name.replaceAll("\\\\(.)", "$1")));
    }
    return FileTrees.children(folder, "*").stream()
        .filter(child -> glob.accept(new Path(child.toString())))
        .toList();
  }

  /** A {@link VerifiedInput} in the type that file systems return. */
  private static final class Verified extends FSInputStream {
    private final VerifiedInput in;

    Verified(VerifiedInput in) {
      this.in = in;
    }

    @Override
    public synchronized int read() throws IOException {
      return in.read();
    }

    @Override
    public synchronized int read(byte[] into, int at, int length) throws IOException {
      return in.read(into, at, length);
    }

    @Override
    public synchronized int available() throws IOException {
      return in.available();
    }

    @Override
    public synchronized void seek(long position) throws EOFException {
      if (position < 0) {
        throw new EOFException(FSExceptionMessages.NEGATIVE_SEEK);
      }
      in.seek(position);
    }

    @Override
    public synchronized long getPos() {
      return in.position();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  private static final class Disk extends RawLocalFileSystem {
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      java.nio.file.Path file = pathToFile(path).toPath();
      FileStatus status = describe(file);
      if (status == null) {
        throw new FileNotFoundException("File " + LocalFiles.missing(file).getMessage());
      }
      return status;
    }

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
      FileStatus status = getFileStatus(folder);
      try {
        return status.isDirectory()
            ? describe(FileTrees.children(pathToFile(folder).toPath(), "*"))
            : new FileStatus[] {status};
      } catch (NoSuchFileException e) {
        throw new FileNotFoundException("File " + folder + " was just removed");
      }
    }

    /** Those of the files that exist, in order. */
    FileStatus[] describe(List<java.nio.file.Path> files) throws IOException {
      List<FileStatus> entries = new ArrayList<>();
      for (java.nio.file.Path file : files) {
        FileStatus status = describe(file);
        if (status != null) {
          entries.add(status);
        }
      }
      return entries.stream().sorted().toArray(FileStatus[]::new);
    }

    private @Nullable FileStatus describe(java.nio.file.Path file) throws IOException {
      if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        return null;
      }
      PosixFileAttributes found;
      try {
        found = LocalFiles.attributes(file, PosixFileAttributes.class);
      } catch (NoSuchFileException justRemoved) {
        return null;
      }
      Path path = makeQualified(new Path(file.toString()));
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
          path);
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
