package bulti.appmaster.launch;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;

/** This process's own Java as an archive, for nodes that have none that Bulti runs on. */
public final class JavaRuntime {
  /** Its link in a container. */
  static final String LINK = "__bulti_java__";

  private static final Path HOME = Path.of(System.getProperty("java.home"));
  private static final List<String> PARTS = List.of("bin", "conf", "legal", "lib", "release");
  private static final Path SOURCES = HOME.resolve("lib/src.zip");
  private static final int EXECUTABLE = 0100755;

  private JavaRuntime() {}

  /** A pattern for what bash calls this system and processor: {@code $OSTYPE-$HOSTTYPE}. */
  static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch");
    return (system.startsWith("mac") ? "darwin" : system.replaceAll("\\W", ""))
        + "*-"
        + switch (processor) {
          case "amd64" -> "x86_64";
          case "ppc64le" -> "powerpc64le";
          default -> processor;
        };
  }

  /** The archive's name, which tells builds apart without reading them. */
  public static String name() throws IOException {
    int build =
        Objects.hash(
            System.getProperty("java.vendor"),
            System.getProperty("os.name"),
            Files.size(HOME.resolve("lib/modules")));
    String version = System.getProperty("java.vm.version") + "-" + System.getProperty("os.arch");
    return "java-"
        + version.replaceAll("[^\\w.-]", "_")
        + "-"
        + Integer.toHexString(build)
        + ".tar";
  }

  /**
   * Writes the archive and closes the stream. Links are followed, since a Linux package keeps its
   * configuration and certificates in /etc.
   */
  public static void pack(OutputStream target) throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new BufferedOutputStream(target, 1 << 16), "UTF-8")) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Path part : PARTS.stream().map(HOME::resolve).filter(Files::exists).toList()) {
        try (Stream<Path> below = Files.walk(part, FileVisitOption.FOLLOW_LINKS)) {
          for (Path file : below.filter(JavaRuntime::isShipped).toList()) {
            TarArchiveEntry entry = new TarArchiveEntry(HOME.relativize(file).toString());
            entry.setSize(Files.size(file));
            entry.setModTime(Files.getLastModifiedTime(file));
            if (Files.isExecutable(file)) {
              entry.setMode(EXECUTABLE);
            }
            tar.putArchiveEntry(entry);
            Files.copy(file, tar);
            tar.closeArchiveEntry();
          }
        }
      }
    }
  }

  private static boolean isShipped(Path file) {
    return Files.isRegularFile(file) && Files.isReadable(file) && !file.equals(SOURCES);
  }

  /** The uploaded archive, as a container gets it. */
  public static ContainerFile inContainer(FileStatus archive, LocalResourceVisibility visibility) {
    return ContainerFile.of(LINK, archive, LocalResourceType.ARCHIVE, visibility);
  }
}
