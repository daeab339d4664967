package bulti.core.loading;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Spring Boot's jars, which keep an application's classes in a folder and its libraries whole. */
public final class BootJars {
  /** The folder of the application's classes. */
  public static final String CLASSES = "BOOT-INF/classes/";

  private static final String LIBRARIES = "BOOT-INF/lib/";

  private BootJars() {}

  /** The class path in the jar of this folder. Its libraries are copied out until the JVM ends. */
  static List<URL> classPath(URL classes) throws IOException {
    List<URL> classPath = new ArrayList<>(List.of(classes));
    if (!(classes.openConnection() instanceof JarURLConnection connection)) {
      return classPath;
    }
    connection.setUseCaches(false);
    Path folder = Files.createTempDirectory("bulti-boot");
    folder.toFile().deleteOnExit();
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.startsWith(LIBRARIES) && name.endsWith(".jar")) {
          String plain = name.substring(name.lastIndexOf('/') + 1);
          Path copy = folder.resolve(classPath.size() + "-" + plain);
          copy.toFile().deleteOnExit();
          try (InputStream in = jar.getInputStream(entry)) {
            Files.copy(in, copy);
          }
          classPath.add(copy.toUri().toURL());
        }
      }
    }
    return classPath;
  }
}
