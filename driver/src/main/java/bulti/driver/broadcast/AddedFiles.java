package bulti.driver.broadcast;

import bulti.core.files.Archives;
import bulti.core.files.FileTrees;
import bulti.core.loading.AddedJars;
import bulti.core.log.Log;
import bulti.core.message.AddedFile;
import bulti.core.settings.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Puts added files, archives and jars in place on the driver, and packs them for executors. */
final class AddedFiles {
  private static final Log LOG = Log.of(AddedFiles.class);

  final List<String> files = new CopyOnWriteArrayList<>();
  final List<String> archives = new CopyOnWriteArrayList<>();
  final List<String> jars = new CopyOnWriteArrayList<>();

  private final Settings settings;
  private final BlobFolder folder;
  private final AddedJars classpath;
  private final Shipping shipping;
  private final Map<String, FileLocation> byName = new HashMap<>();

  /** Sends content to executors. */
  interface Shipping {
    /** Whether there are executors that do not share the driver's files. */
    boolean isNeeded();

    /** Takes the file over. */
    void ship(String name, AddedFile.Kind kind, Path content) throws IOException;
  }

  AddedFiles(Settings settings, BlobFolder folder, AddedJars classpath, Shipping shipping) {
    this.settings = settings;
    this.folder = folder;
    this.classpath = classpath;
    this.shipping = shipping;
  }

  synchronized void addFile(FileLocation location, boolean recursive) throws IOException {
    if (!isNew(location)) {
      return;
    }
    Path source = location.obtain(settings, folder);
    boolean tree = Files.isDirectory(source);
    if (tree && !recursive) {
      throw new IllegalArgumentException(
          "Added file " + location.address() + " is a directory and recursive is not turned on.");
    }
    requireNoOther(location, source);
    Path copy = folder.newPath("adding");
    FileTrees.copy(source, copy);
    if (tree && shipping.isNeeded()) {
      Path packed = folder.newPath("blob");
      Archives.pack(copy, packed);
      shipping.ship(location.name(), AddedFile.Kind.FOLDER, packed);
    } else {
      shipCopy(location, AddedFile.Kind.FILE, copy);
    }
    publish(location, copy);
    files.add(location.address().toString());
  }

  synchronized void addArchive(FileLocation location) throws IOException {
    if (!isNew(location)) {
      return;
    }
    Path source = location.obtain(settings, folder);
    requireNoOther(location, source);
    Path unpacked = folder.newPath("adding");
    try {
      Archives.unpack(source, unpacked);
    } catch (IOException e) {
      throw new IOException(
          location.address() + " cannot be unpacked as a zip, jar, tar or tar.gz file: " + e, e);
    }
    shipCopy(location, AddedFile.Kind.FOLDER, source);
    publish(location, unpacked);
    archives.add(location.address().toString());
  }

  synchronized void addJar(FileLocation location) throws IOException {
    if (jars.contains(location.address().toString())) {
      return;
    }
    try {
      Path source = location.obtain(settings, folder);
      if (Files.isDirectory(source) && shipping.isNeeded()) {
        throw new FileNotFoundException(source + " is a folder.");
      }
      shipCopy(location, AddedFile.Kind.JAR, source);
      classpath.add(source);
      jars.add(location.address().toString());
    } catch (FileNotFoundException e) {
      // Programs written for Spark count on this being survived; a class that is needed is named.
      LOG.warn("The jar " + location.name() + " was not added: " + e.getMessage());
    }
  }

  private boolean isNew(FileLocation location) {
    FileLocation earlier = byName.get(location.name());
    if (earlier != null && !earlier.equals(location)) {
      throw new IllegalArgumentException(
          "%s cannot be added as %s, which is the name of %s. Give it another with #alias."
              .formatted(location.address(), location.name(), earlier.address()));
    }
    return earlier == null;
  }

  /** The container may have come with the file, or the application may have written it there. */
  private void requireNoOther(FileLocation location, Path source) throws IOException {
    Path present = folder.files().resolve(location.name());
    if (Files.exists(present)
        && !Files.isSameFile(present, source)
        && !(Files.isRegularFile(present)
            && Files.isRegularFile(source)
            && Files.mismatch(present, source) < 0)) {
      throw new IllegalArgumentException(
          "%s cannot be added: %s is another file. Give it another name with #alias."
              .formatted(location.address(), present));
    }
  }

  private void shipCopy(FileLocation location, AddedFile.Kind kind, Path source)
      throws IOException {
    if (shipping.isNeeded()) {
      shipping.ship(location.name(), kind, Files.copy(source, folder.newPath("blob")));
    }
  }

  private void publish(FileLocation location, Path ready) throws IOException {
    Path target = folder.files().resolve(location.name());
    if (Files.exists(target)) {
      FileTrees.delete(ready);
    } else {
      // An earlier context may have left a link to nothing.
      Files.deleteIfExists(target);
      Files.createSymbolicLink(target, ready);
    }
    byName.put(location.name(), location);
  }
}
