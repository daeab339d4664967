package bulti.python.worker;

import bulti.core.files.FileTrees;
import bulti.python.wire.PrivateSocket;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** The folder that holds the {@code pyspark} package, which travels in this module's jar. */
public final class PythonPackage {
  private static final String IN_JAR = "python/";
  private static final String WORKER = "pyspark/start_worker.py";

  private static @Nullable Path folder;

  private PythonPackage() {}

  /** What goes before the user's {@code PYTHONPATH}. */
  public static String searchPath() throws IOException {
    return folder() + ":" + folder().resolve("pyspark/stand_ins");
  }

  static Path workerScript() throws IOException {
    return folder().resolve(WORKER);
  }

  private static synchronized Path folder() throws IOException {
    if (folder == null || !Files.isDirectory(folder)) {
      folder = find();
    }
    return folder;
  }

  /** In the folder that spark-submit keeps for this build, Python's compiled files last too. */
  private static Path find() throws IOException {
    String cache = System.getProperty("bulti.cache");
    if (cache != null && Files.isDirectory(Path.of(cache, "python"))) {
      return Path.of(cache, "python");
    }
    URL script = Objects.requireNonNull(PythonPackage.class.getResource("/" + IN_JAR + WORKER));
    URLConnection connection = script.openConnection();
    if (!(connection instanceof JarURLConnection jar)) {
      return classFolderOf(script);
    }
    Path parent = Path.of(cache == null ? System.getProperty("java.io.tmpdir") : cache);
    Path copy = PrivateSocket.newFolder(parent.toAbsolutePath());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(copy), "bulti-python-package"));
    unpack(jar.getJarFile(), copy);
    // Another process may have been quicker.
    return cache != null && copy.toFile().renameTo(parent.resolve("python").toFile())
        ? parent.resolve("python")
        : copy;
  }

  private static Path classFolderOf(URL script) throws IOException {
    try {
      return Path.of(script.toURI()).resolve("../..").normalize();
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  private static void unpack(JarFile jar, Path target) throws IOException {
    for (JarEntry entry : Collections.list(jar.entries())) {
      if (entry.getName().startsWith(IN_JAR) && !entry.isDirectory()) {
        Path file = target.resolve(entry.getName().substring(IN_JAR.length()));
        Files.createDirectories(file.getParent());
        try (InputStream in = jar.getInputStream(entry)) {
          Files.copy(in, file);
        }
      }
    }
  }

  private static void remove(Path copy) {
    try {
      FileTrees.delete(copy);
    } catch (IOException e) {
      System.err.println("Warning: " + copy + " could not be removed: " + e);
    }
  }
}
