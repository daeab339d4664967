package bulti.io.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What readers and writers need of a file system. Paths are written as Hadoop writes them.
 *
 * <p>No method names a Hadoop class, so code that uses only this interface loads none when it is
 * given a {@link LocalStore}.
 */
public interface Store extends Serializable {
  /** Whether readers pass over a file or folder of this name. */
  static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** A value from the Hadoop configuration. */
  String option(String key, String fallback);

  /** The path with its scheme, from the root. */
  String qualify(String path) throws IOException;

  /** What a path or glob names, in order; null if it is no glob and names nothing. */
  @Nullable List<Entry> match(String pattern) throws IOException;

  /** What is at exactly this path, whatever characters it has; null if nothing is. */
  @Nullable Entry status(String path) throws IOException;

  /** A file's length, at less cost than {@link #status}. It may lag while the file is open. */
  long length(String file) throws IOException;

  /** A folder's entries, in order of name. */
  List<Entry> list(String folder) throws IOException;

  /** Whether the input filter that the configuration names, if any, lets this path through. */
  Predicate<String> inputFilter();

  boolean exists(String path) throws IOException;

  String owner(String path) throws IOException;

  /** The stored bytes from {@code offset} on. */
  InputStream open(String file, long offset) throws IOException;

  /** For many short reads of one file. Nothing is opened yet. */
  default Places places(String file) {
    return offset -> open(file, offset);
  }

  Packing packing(String file);

  /**
   * Creates a file in a folder that exists. Of several callers with one path, one succeeds. An
   * object store may keep neither promise, and some file systems refuse the call.
   */
  OutputStream create(String file) throws IOException;

  /** Creates a file and the folders above it, as every file system can. */
  OutputStream createWithFolders(String file) throws IOException;

  /**
   * What a writer needs to know of a folder's entries, which costs less than {@link #list}. A
   * file's checksums count as part of it.
   */
  List<Child> children(String folder) throws IOException;

  void createFolders(String folder) throws IOException;

  /** Moves a file or folder to a path that is free, in a folder that exists. */
  void rename(String from, String to) throws IOException;

  /** Removes a file, or a folder with all in it, if it exists. */
  void delete(String path) throws IOException;

  void deleteIfEmpty(String folder) throws IOException;

  /** The same files through Hadoop, for the work that only it can do. */
  HadoopStore hadoop();

  /** One file, which can be read from any offset until this is closed. */
  interface Places extends Closeable {
    InputStream from(long offset) throws IOException;

    @Override
    default void close() throws IOException {}
  }

  /** A file or folder within a folder, and when it last changed. */
  record Child(String name, boolean isFolder, long length, long modified) {}

  /** How a file is compressed, going by its name. */
  enum Packing {
    PLAIN,
    /** Compressed so that reading can start anywhere. */
    SPLITTABLE,
    /** Compressed so that it must be read from the start. */
    SOLID
  }

  /**
   * A file or folder.
   *
   * @param blocks where the file's bytes are, in order; empty if that is not known
   * @param identity differs between two files that have had one path; see {@link FileVersion}
   * @param isOpen whether a writer is known to hold the file open. Only {@link #status} then gives
   *     all the length that was flushed
   */
  record Entry(
      String path,
      boolean isFolder,
      long length,
      long blockSize,
      List<Block> blocks,
      long identity,
      boolean isOpen) {
    public String name() {
      return path.substring(path.lastIndexOf('/') + 1);
    }
  }

  /**
   * A stretch of a file, and the hosts that hold it.
   *
   * @param topology each host's place among the racks; empty if that is not known
   */
  record Block(long start, long length, List<String> hosts, List<String> topology) {}
}
