package bulti.io.store;

import bulti.core.files.FileTrees;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The local file system as an unconfigured Hadoop shows it, without the half second that Hadoop
 * takes to start.
 */
public final class LocalStore implements Store {
  private static final long serialVersionUID = 1;
  static final String SCHEME = "file:";
  private static final long BLOCK_SIZE = 32L << 20;

  /** The endings for which Hadoop, or a common add-on to it, has a codec. */
  private static final Set<String> CODEC_ENDINGS =
      Set.of("gz", "bz2", "deflate", "snappy", "lz4", "zst", "lzo", "lzo_deflate", "br", "xz");

  private transient @Nullable HadoopStore hadoop;

  /** Whether the path is local, with no glob syntax but {@code *} and {@code ?}. */
  public static boolean serves(String path) {
    String bare = withoutScheme(path);
    int colon = bare.indexOf(':');
    int slash = bare.indexOf('/');
    return !bare.isEmpty()
        && !bare.startsWith("//")
        && (colon < 0 || (slash >= 0 && slash < colon))
        && bare.indexOf('{') < 0
        && bare.indexOf('[') < 0
        && bare.indexOf('\\') < 0
        // In a URI, those three are among these.
        && !bare.contains("%5")
        && !bare.contains("%7");
  }

  @Override
  public String option(String key, String fallback) {
    return fallback;
  }

  @Override
  public String qualify(String path) {
    return SCHEME + local(path).toAbsolutePath().normalize();
  }

  @Override
  public @Nullable List<Entry> match(String pattern) throws IOException {
    if (!isGlob(pattern)) {
      Entry only = status(pattern);
      return only == null ? null : List.of(only);
    }
    return describe(
        LocalFiles.expand(
            withoutScheme(qualify(pattern)),
            (folder, name) ->
                isGlob(name) ? FileTrees.children(folder, name) : List.of(folder.resolve(name))));
  }

  @Override
  public @Nullable Entry status(String path) throws IOException {
    return describe(local(qualify(path)));
  }

  @Override
  public long length(String file) throws IOException {
    try {
      return Files.size(local(file));
    } catch (NoSuchFileException e) {
      throw LocalFiles.missing(local(file));
    }
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    return describe(FileTrees.children(local(qualify(folder)), "*"));
  }

  @Override
  public Predicate<String> inputFilter() {
    return path -> true;
  }

  @Override
  public boolean exists(String path) {
    return Files.exists(local(path), LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public String owner(String path) throws IOException {
    return Files.getOwner(local(path)).getName();
  }

  @Override
  public InputStream open(String file, long offset) throws IOException {
    Path path = local(file);
    try {
      return LocalFiles.checksumsOf(path).toFile().exists()
          ? VerifiedInput.open(path, offset)
          : Channels.newInputStream(FileChannel.open(path).position(offset));
    } catch (NoSuchFileException e) {
      throw LocalFiles.missing(path);
    }
  }

  @Override
  public Packing packing(String file) {
    String ending = file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return CODEC_ENDINGS.contains(ending) ? hadoop().packing(file) : Packing.PLAIN;
  }

  @Override
  public OutputStream create(String file) throws IOException {
    return Files.newOutputStream(local(file), StandardOpenOption.CREATE_NEW);
  }

  @Override
  public OutputStream createWithFolders(String file) throws IOException {
    Files.createDirectories(local(file).getParent());
    return create(file);
  }

  @Override
  public List<Child> children(String folder) throws IOException {
    List<Child> children = new ArrayList<>();
    Set<Path> paths = new LinkedHashSet<>(FileTrees.children(local(folder), "*"));
    for (Path path : List.copyOf(paths)) {
      paths.remove(LocalFiles.checksumsOf(path));
    }
    for (Path path : paths) {
      File file = path.toFile();
      children.add(
          new Child(file.getName(), file.isDirectory(), file.length(), file.lastModified()));
    }
    return children;
  }

  @Override
  public void createFolders(String folder) throws IOException {
    Files.createDirectories(local(folder));
  }

  @Override
  public void rename(String from, String to) throws IOException {
    Files.move(local(from), local(to));
    // As in Hadoop, a file's checksums go with it, and it never takes on another's.
    Path sums = LocalFiles.checksumsOf(local(from));
    Path target = LocalFiles.checksumsOf(local(to));
    if (sums.toFile().exists()) {
      Files.move(sums, target, StandardCopyOption.REPLACE_EXISTING);
    } else if (target.toFile().exists()) {
      Files.delete(target);
    }
  }

  @Override
  public void delete(String path) throws IOException {
    FileTrees.delete(local(path));
    File sums = LocalFiles.checksumsOf(local(path)).toFile();
    if (sums.exists()) {
      Files.deleteIfExists(sums.toPath());
    }
  }

  @Override
  public void deleteIfEmpty(String folder) throws IOException {
    try {
      if (Files.isDirectory(local(folder), LinkOption.NOFOLLOW_LINKS)) {
        Files.deleteIfExists(local(folder));
      }
    } catch (DirectoryNotEmptyException e) {
      // Then it stays.
    }
  }

  @Override
  public synchronized HadoopStore hadoop() {
    if (hadoop == null) {
      hadoop = HadoopStore.unconfigured();
    }
    return hadoop;
  }

  private static List<Entry> describe(List<Path> paths) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Path path : paths) {
      Entry entry = describe(path);
      if (entry != null) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private static @Nullable Entry describe(Path path) throws IOException {
    try {
      BasicFileAttributes file = LocalFiles.attributes(path, BasicFileAttributes.class);
      return new Entry(
          SCHEME + path, file.isDirectory(), file.size(), BLOCK_SIZE, List.of(), 0, false);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static boolean isGlob(String path) {
    return path.indexOf('*') >= 0 || path.indexOf('?') >= 0;
  }

  static Path local(String path) {
    return Path.of(withoutScheme(path));
  }

  private static String withoutScheme(String path) {
    if (path.startsWith("file:///")) {
      return path.substring("file://".length());
    }
    return path.startsWith("file:/") ? path.substring(SCHEME.length()) : path;
  }
}
