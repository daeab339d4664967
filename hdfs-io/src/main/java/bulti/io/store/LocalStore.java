package bulti.io.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The local file system as an unconfigured Hadoop shows it, without the half second that Hadoop
 * takes to start.
 */
public final class LocalStore implements Store {
  private static final long serialVersionUID = 1;
  private static final String SCHEME = "file:";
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
        && bare.indexOf('\\') < 0;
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
    Path whole = local(qualify(pattern));
    if (!isGlob(pattern)) {
      Entry only = describe(whole);
      return only == null ? null : List.of(only);
    }
    List<Path> found = List.of(Objects.requireNonNull(whole.getRoot()));
    for (Path step : whole) {
      List<Path> deeper = new ArrayList<>();
      for (Path parent : found) {
        if (!Files.isDirectory(parent)) {
          continue;
        }
        if (isGlob(step.toString())) {
          deeper.addAll(children(parent, step.toString()));
        } else {
          deeper.add(parent.resolve(step));
        }
      }
      found = deeper;
    }
    return describe(found);
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    return describe(children(local(folder), "*"));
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
  public InputStream open(String file, long offset) throws IOException {
    Path path = local(file);
    Path sums = path.resolveSibling("." + path.getFileName() + ".crc");
    return sums.toFile().exists()
        ? VerifiedInput.open(path, sums, offset)
        : Channels.newInputStream(FileChannel.open(path).position(offset));
  }

  @Override
  public Packing packing(String file) {
    String ending = file.substring(file.lastIndexOf('.') + 1);
    return CODEC_ENDINGS.contains(ending) ? hadoop().packing(file) : Packing.PLAIN;
  }

  @Override
  public OutputStream create(String file) throws IOException {
    return Files.newOutputStream(local(file), StandardOpenOption.CREATE_NEW);
  }

  @Override
  public void createFolders(String folder) throws IOException {
    Files.createDirectories(local(folder));
  }

  @Override
  public void rename(String from, String to) throws IOException {
    Files.move(local(from), local(to));
  }

  @Override
  public void delete(String path) throws IOException {
    deleteTree(local(path));
  }

  @Override
  public void deleteIfEmpty(String folder) throws IOException {
    try {
      Files.deleteIfExists(local(folder));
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

  private static void deleteTree(Path path) throws IOException {
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        for (Path child : children(path, "*")) {
          deleteTree(child);
        }
      }
      Files.delete(path);
    } catch (NoSuchFileException e) {
      // It is gone already.
    }
  }

  private static List<Path> children(Path folder, String glob) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
      for (Path child : stream) {
        children.add(child);
      }
    }
    Collections.sort(children);
    return children;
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
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return new Entry(SCHEME + path, file.isDirectory(), file.size(), BLOCK_SIZE, List.of());
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static boolean isGlob(String path) {
    return path.indexOf('*') >= 0 || path.indexOf('?') >= 0;
  }

  private static Path local(String path) {
    return Path.of(withoutScheme(path));
  }

  private static String withoutScheme(String path) {
    if (path.startsWith("file:///")) {
      return path.substring("file://".length());
    }
    return path.startsWith("file:/") ? path.substring(SCHEME.length()) : path;
  }
}
