package bulti.core.files;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.settings.Units;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whole trees of local files. */
public final class Folders {
  private Folders() {}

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
    if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> tree = Files.walk(root)) {
        for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      }
    }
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
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[length];
      in.seek(offset);
      in.readFully(bytes);
      return bytes;
    }
  }
}
