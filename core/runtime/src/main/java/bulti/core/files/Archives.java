package bulti.core.files;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Packs and unpacks folders, keeping which files can be run. */
public final class Archives {
  private static final int ZIP_MAGIC = 0x504B;
  private static final int GZIP_MAGIC = 0x1F8B;
  private static final int EMPTY_TAR = 0;
  private static final int OWNER_MAY_RUN = 0100;

  private final Path folder;
  private final Map<Path, Path> links = new LinkedHashMap<>();

  private Archives(Path folder) {
    this.folder = folder;
  }

  /** Writes what {@code folder} holds as a tar file, following links. */
  public static void pack(Path folder, Path archive) throws IOException {
    try (TarArchiveOutputStream tar =
            new TarArchiveOutputStream(
                new BufferedOutputStream(Files.newOutputStream(archive)), "UTF-8");
        Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      for (Path file : tree.skip(1).toList()) {
        TarArchiveEntry entry = new TarArchiveEntry(file, folder.relativize(file).toString());
        entry.setMode(entry.getMode() | (Files.isExecutable(file) ? OWNER_MAY_RUN : 0));
        tar.putArchiveEntry(entry);
        if (!entry.isDirectory()) {
          Files.copy(file, tar);
        }
        tar.closeArchiveEntry();
      }
    }
  }

  /** Unpacks a zip, jar, tar or gzipped tar file into a new folder, and never outside it. */
  public static void unpack(Path archive, Path folder) throws IOException {
    Archives target = new Archives(Files.createDirectory(folder).toAbsolutePath().normalize());
    try (InputStream in = new BufferedInputStream(Files.newInputStream(archive))) {
      in.mark(2);
      int magic = in.read() << 8 | in.read();
      in.reset();
      if (magic == ZIP_MAGIC) {
        target.unzip(archive);
      } else if (magic != EMPTY_TAR) {
        target.untar(magic == GZIP_MAGIC ? new GZIPInputStream(in) : in);
      }
    }
    // Links come last, so that no entry is written through one.
    for (Map.Entry<Path, Path> link : target.links.entrySet()) {
      Files.createSymbolicLink(link.getKey(), link.getValue());
    }
  }

  private void unzip(Path archive) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        Path file = place(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(file);
        } else if (entry.isUnixSymlink()) {
          links.put(file, Path.of(zip.getUnixSymlink(entry)));
        } else {
          try (InputStream content = zip.getInputStream(entry)) {
            write(content, file, entry.getUnixMode());
          }
        }
      }
    }
  }

  private void untar(InputStream in) throws IOException {
    try (TarArchiveInputStream tar = new TarArchiveInputStream(in, "UTF-8")) {
      TarArchiveEntry first = tar.getNextEntry();
      if (first == null || !first.isCheckSumOK()) {
        throw new IOException("It does not begin with an archive's entry.");
      }
      for (TarArchiveEntry entry = first; entry != null; entry = tar.getNextEntry()) {
        Path file = place(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(file);
        } else if (entry.isSymbolicLink()) {
          links.put(file, Path.of(entry.getLinkName()));
        } else if (entry.isLink()) {
          Files.createLink(file, place(entry.getLinkName()));
        } else {
          write(tar, file, entry.getMode());
        }
      }
    }
  }

  private Path place(String entry) throws IOException {
    Path file = folder.resolve(entry).normalize();
    if (!file.startsWith(folder)) {
      throw new IOException("The entry " + entry + " lies outside the archive's folder.");
    }
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    return file;
  }

  private static void write(InputStream content, Path file, int mode) throws IOException {
    Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
    file.toFile().setExecutable((mode & OWNER_MAY_RUN) != 0);
  }
}
