package bulti.core.loading;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads an application's jars ahead of Bulti's, so that each keeps its own version of a library.
 * Classes whose objects pass between the two come from Bulti first.
 */
public final class UserClassLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private static final List<String> SHARED =
      List.of(
          "java.",
          "bulti.",
          "org.apache.spark.",
          "scala.",
          "org.apache.hadoop.",
          "com.esotericsoftware.",
          "org.objenesis.",
          "org.slf4j.",
          "org.apache.log4j.",
          "org.apache.logging.",
          "org.apache.commons.logging.");

  /** The JDK has some of the classes under these names, and libraries have the others. */
  private static final List<String> PARTLY_IN_THE_JDK =
      List.of("javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml.", "org.ietf.");

  private static final String AVRO = "org.apache.avro.";
  private static final String AVRO_CORE = "org/apache/avro/Schema.class";

  public UserClassLoader(List<URL> jars, ClassLoader parent) {
    super(jars.toArray(new URL[0]), parent);
  }

  /** A loader of these jars and folders, ahead of Bulti's own. */
  public static UserClassLoader of(List<Path> classPath) throws MalformedURLException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    return new UserClassLoader(urls, UserClassLoader.class.getClassLoader());
  }

  /** Adds a jar, or a folder of classes, behind the ones already there. */
  public void add(URL jar) {
    addURL(jar);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : search(name);
    }
  }

  private Class<?> search(String name) throws ClassNotFoundException {
    if (startsWithAny(name, SHARED)) {
      try {
        return super.loadClass(name, false);
      } catch (ClassNotFoundException e) {
        String explanation = MissingFeatures.explainClass(name);
        throw explanation == null ? e : new ClassNotFoundException(explanation);
      }
    }
    if (startsWithAny(name, PARTLY_IN_THE_JDK)) {
      try {
        return getPlatformClassLoader().loadClass(name);
      } catch (ClassNotFoundException notInTheJdk) {
        // So it belongs to a library, like any other class.
      }
    }
    try {
      return findClass(name);
    } catch (ClassNotFoundException notTheUsers) {
      return name.startsWith(AVRO) && findResource(AVRO_CORE) != null
          ? defineParentsCopy(name)
          : getParent().loadClass(name);
    }
  }

  /** Links the Avro formats that Bulti provides against the Avro that the application bundles. */
  private Class<?> defineParentsCopy(String name) throws ClassNotFoundException {
    try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = isShared(name) ? null : findResource(name);
    return own != null ? own : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (isShared(name)) {
      return super.getResources(name);
    }
    List<URL> found = new ArrayList<>(Collections.list(findResources(name)));
    found.addAll(Collections.list(getParent().getResources(name)));
    return Collections.enumeration(found);
  }

  /** A Hadoop bundled in the application must not replace the cluster's configuration. */
  private static boolean isShared(String resource) {
    return resource.endsWith("-default.xml")
        || resource.endsWith("-site.xml")
        || resource.startsWith("log4j")
        || startsWithAny(resource.replace('/', '.'), SHARED);
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
