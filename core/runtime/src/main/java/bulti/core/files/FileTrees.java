package bulti.core.files;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.settings.Units;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whole trees of local files. */
public final class FileTrees {
  private FileTrees() {}

  /** Copies a file or a folder, following links. As in Spark, the copies can be run. */
  public static void copy(Path source, Path target) throws IOException {
    try (Stream<Path> tree = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : tree.toList()) {
        Path copy = target.resolve(source.relativize(file));
        if (Files.isDirectory(file)) {
          Files.createDirectory(copy);
        } else {
          Files.copy(file, copy).toFile().setExecutable(true);
        }
      }
    }
  }

  /** Deletes a file or a folder if it is there, following no link. */
  public static void delete(Path root) throws IOException {
    if (!deleteExcept(root, null)) {
      throw new DirectoryNotEmptyException(root.toString());
    }
  }

  /**
   * As {@link #delete}, sparing those of the folder's own entries that are to be kept. Others may
   * be deleting in it too. False if it stays, for an entry that is kept or a new one.
   */
  public static boolean deleteExcept(Path root, @Nullable Predicate<Path> kept) throws IOException {
    try {
      if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
        for (Path child : children(root, "*")) {
          if (kept == null || !kept.test(child)) {
            deleteExcept(child, null);
          }
        }
      }
      Files.delete(root);
      return true;
    } catch (NoSuchFileException goneAlready) {
      return true;
    } catch (DirectoryNotEmptyException e) {
      return false;
    }
  }

  /** A folder's entries whose names match a glob, in order. */
  public static List<Path> children(Path folder, String glob) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
      for (Path child : stream) {
        children.add(child);
      }
    }
    Collections.sort(children);
    return children;
  }

  /** The folders in which a process keeps scratch files: the container's, if it runs in one. */
  public static List<Path> scratchRoots(Settings settings, Map<String, String> environment) {
    List<String> roots =
        Units.list(
            environment.getOrDefault(
                environment.containsKey("CONTAINER_ID") ? "LOCAL_DIRS" : "SPARK_LOCAL_DIRS", ""));
    if (roots.isEmpty()) {
      roots = settings.get(CoreSettings.LOCAL_DIR);
    }
    List<Path> paths = new ArrayList<>();
    for (String root : roots) {
      paths.add(Path.of(root));
    }
    return paths.isEmpty() ? List.of(Path.of(System.getProperty("java.io.tmpdir"))) : paths;
  }

  /** Reads a range of a file. */
  public static byte[] read(Path file, long offset, int length) throws IOException {
    return read(file, offset, new byte[length], 0, length);
  }

  /** Fills a range of {@code target} from the file, and returns it. */
  public static byte[] read(Path file, long offset, byte[] target, int from, int length)
      throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(offset);
      in.readFully(target, from, length);
      return target;
    } catch (EOFException e) {
      throw new IOException(file + " is cut short.", e);
    }
  }
}
