package bulti.executor.disk;

import bulti.core.files.FileTrees;
import bulti.core.log.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * An executor's private folders, one on each local disk. Files are dealt out over them in turn, and
 * a folder that failed is passed over while another is sound.
 */
public final class LocalDirs implements AutoCloseable {
  private static final Log LOG = Log.of(LocalDirs.class);
  private static final String PREFIX = "bulti-";

  private final List<Path> folders;
  private final Set<Path> failed = ConcurrentHashMap.newKeySet();
  private final AtomicLong turn = new AtomicLong();
  private final AtomicLong named = new AtomicLong();

  private LocalDirs(List<Path> folders) {
    this.folders = List.copyOf(folders);
  }

  /** Makes a folder that only this user can enter below each root that allows it. */
  public static LocalDirs below(List<Path> roots) throws IOException {
    List<Path> folders = new ArrayList<>();
    IOException none = new IOException("No local folder can be written: " + roots);
    for (Path root : roots) {
      try {
        // Creation fails if the name is taken, so the name needs no SecureRandom, which is slow to
        // load.
        String name = PREFIX + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36);
        folders.add(
            Files.createDirectory(
                Files.createDirectories(root).resolve(name),
                PosixFilePermissions.asFileAttribute(
                    PosixFilePermissions.fromString("rwx------"))));
      } catch (IOException e) {
        none.addSuppressed(e);
      }
    }
    if (folders.isEmpty()) {
      throw none;
    }
    folders.replaceAll(Path::toAbsolutePath);
    return new LocalDirs(folders);
  }

  public List<Path> folders() {
    return folders;
  }

  /** A path that no file has yet, in the next sound folder. */
  public Path newFile(String kind) {
    return nextFolder().resolve(kind + "-" + named.getAndIncrement());
  }

  public Path nextFolder() {
    long number = turn.getAndIncrement();
    List<Path> sound = new ArrayList<>(folders);
    sound.removeAll(failed);
    if (sound.isEmpty()) {
      // A disk that was full may have room again.
      failed.clear();
      sound = folders;
    }
    return sound.get((int) (number % sound.size()));
  }

  /** Notes that a file could not be written, and says whether another folder is still sound. */
  public boolean markFailed(Path file) {
    failed.add(Objects.requireNonNull(file.getParent()));
    return failed.size() < folders.size();
  }

  /** Deletes a file if it is there. */
  public static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      LOG.warn("Could not delete " + file, e);
    }
  }

  /** The folder that is on the same disk as another executor's, or else the next sound one. */
  public Path folderBeside(Path foreign) {
    for (Path folder : folders) {
      if (Objects.equals(folder.getParent(), foreign.getParent())) {
        return folder;
      }
    }
    return nextFolder();
  }

  /** Removes the folders with all that they hold. */
  @Override
  public void close() {
    folders.forEach(LocalDirs::remove);
  }

  /** Removes all but the files that are to be kept, and the folders that then hold nothing. */
  public void closeKeeping(Predicate<Path> kept) {
    for (Path folder : folders) {
      try {
        FileTrees.deleteExcept(folder, kept);
      } catch (IOException e) {
        LOG.warn("Could not clear " + folder, e);
      }
    }
  }

  /** Removes a scratch folder, of this process or another. Any other path is left alone. */
  public static void remove(Path folder) {
    if (!String.valueOf(folder.getFileName()).startsWith(PREFIX)) {
      return;
    }
    try {
      // A task that is still ending may add a file under the walk.
      for (int tries = 0; tries < 3 && Files.exists(folder); tries++) {
        FileTrees.deleteExcept(folder, null);
      }
    } catch (IOException e) {
      LOG.warn("Could not remove " + folder, e);
    }
  }
}
