package bulti.io.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** What {@link LocalStore} and {@link ForklessFileSystem} share, so that they behave alike. */
final class LocalFiles {
  private static final int SAMPLE_BYTES = 4 << 10;

  private LocalFiles() {}

  /** Says what one name of a glob stands for. */
  interface Step {
    List<Path> within(Path folder, String name) throws IOException;
  }

  /** The paths that an absolute glob stands for. Their last names need not exist. */
  static List<Path> expand(String glob, Step step) throws IOException {
    List<Path> found = List.of(Path.of("/"));
    for (Path name : Path.of(glob)) {
      List<Path> deeper = new ArrayList<>();
      for (Path parent : found) {
        if (Files.isDirectory(parent)) {
          deeper.addAll(step.within(parent, name.toString()));
        }
      }
      found = deeper;
    }
    return found;
  }

  /** A dangling link counts as a file, so that it fails when read instead of going unnoticed. */
  static <A extends BasicFileAttributes> A attributes(Path path, Class<A> type) throws IOException {
    try {
      return Files.readAttributes(path, type);
    } catch (NoSuchFileException e) {
      return Files.readAttributes(path, type, LinkOption.NOFOLLOW_LINKS);
    }
  }

  /** The failure to open a path at which there is no file. */
  static FileNotFoundException missing(Path path) throws IOException {
    if (path.toString().indexOf('\uFFFD') >= 0) {
      return new FileNotFoundException(
          path
              + " has a name that is not in the locale's charset, so Java cannot open it. Rename it");
    }
    return new FileNotFoundException(
        Files.isSymbolicLink(path)
            ? path + " is a link to " + Files.readSymbolicLink(path) + ", which does not exist"
            : path + " does not exist");
  }

  static Path checksumsOf(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".crc");
  }

  /**
   * Joins a file's inode with a checksum of both ends of its first {@code length} bytes. The inode
   * alone would outlast a copy onto the file.
   */
  static long identity(Path file, long length) {
    if (length == 0) {
      return 0; // Opening a named pipe would block.
    }
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      CRC32 checksum = new CRC32();
      byte[] sample = new byte[(int) Math.min(length, SAMPLE_BYTES)];
      in.readFully(sample);
      checksum.update(sample);
      if (length > sample.length) {
        in.seek(length - sample.length);
        in.readFully(sample);
        checksum.update(sample);
      }
      return (Long) Files.getAttribute(file, "unix:ino") << Integer.SIZE ^ checksum.getValue();
    } catch (IOException e) {
      return 0; // The task that reads the file will say why it cannot.
    }
  }
}
