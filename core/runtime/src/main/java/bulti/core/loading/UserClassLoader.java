package bulti.core.loading;

import bulti.core.module.MissingFeatures;
import bulti.core.module.MissingFeatures.Lack;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  /** Bulti has only what MLlib needs of these, so an application's own version is the better. */
  private static final List<String> SPARKS_HELPERS =
      List.of(
          "org.apache.spark.util.Utils",
          "org.apache.spark.util.ArrayImplicits",
          "org.apache.spark.util.collection.Utils");

  /** The JDK has some of the classes under these names, and libraries have the others. */
  private static final List<String> PARTLY_IN_THE_JDK =
      List.of("javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml.", "org.ietf.");

  private static final String AVRO = "org.apache.avro.";
  private static final String AVRO_CORE = "org/apache/avro/Schema.class";

  private final Set<String> bootJars = new HashSet<>();
  private volatile boolean sawBootJars;
  private volatile @Nullable Rewriter objectRewriter;

  /** Changes classes as they are loaded. */
  public interface Rewriter {
    /** Null leaves the class as it is. */
    byte @Nullable [] rewrite(byte[] classFile);
  }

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
    synchronized (bootJars) {
      addURL(jar);
      sawBootJars = false;
    }
  }

  /** From now on, the class of each Scala {@code object} passes through the rewriter. */
  public void rewriteScalaObjects(Rewriter rewriter) {
    objectRewriter = rewriter;
  }

  /** The sentence for a jar whose signature the JVM refuses, when it reads this file from it. */
  public String explainSignature(String file, SecurityException refusal) {
    return ("%s is in a jar whose signature does not fit it (%s). A jar that was merged from signed"
            + " ones must leave out their META-INF/*.SF, *.RSA, *.DSA and *.EC. Exclude those in the"
            + " build, or delete them with zip -d.")
        .formatted(super.findResource(file), refusal.getMessage());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      try {
        return loaded != null ? loaded : search(name);
      } catch (ClassNotFoundException e) {
        if (StandIns.isWanted(name, name, this)) {
          return defineStandIn(name, name);
        }
        Lack lack = MissingFeatures.ofClass(name);
        throw lack == null ? e : new ClassNotFoundException(lack.sentence(name));
      } catch (NoClassDefFoundError ofSupertype) {
        String supertype = MissingFeatures.className(String.valueOf(ofSupertype.getMessage()));
        if (StandIns.isWanted(name, supertype, this)) {
          return defineStandIn(name, supertype);
        }
        throw ofSupertype;
      }
    }
  }

  private Class<?> defineStandIn(String name, String missing) {
    byte[] bytes = StandIns.classFile(name, MissingFeatures.sentenceForClass(missing));
    return defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    boolean complete = sawBootJars;
    try {
      Class<?> rewritten = name.endsWith("$") ? defineRewritten(name) : null;
      return rewritten != null ? rewritten : super.findClass(name);
    } catch (ClassNotFoundException e) {
      if (complete) {
        throw e;
      }
      addBootJars();
      return findClass(name);
    } catch (SecurityException e) {
      boolean ofSignature = String.valueOf(e.getMessage()).matches("(?is).*(sign|digest).*");
      String file = name.replace('.', '/') + ".class";
      throw ofSignature ? new SecurityException(explainSignature(file, e), e) : e;
    }
  }

  private @Nullable Class<?> defineRewritten(String name) throws ClassNotFoundException {
    Rewriter rewriter = objectRewriter;
    URL file = rewriter == null ? null : super.findResource(name.replace('.', '/') + ".class");
    if (rewriter == null || file == null) {
      return null;
    }
    try {
      URLConnection connection = file.openConnection();
      byte[] bytes;
      try (InputStream in = connection.getInputStream()) {
        bytes = rewriter.rewrite(in.readAllBytes());
      }
      CodeSource source =
          connection instanceof JarURLConnection jar
              ? new CodeSource(jar.getJarFileURL(), jar.getJarEntry().getCodeSigners())
              : null;
      return bytes == null ? null : defineClass(name, bytes, 0, bytes.length, source);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable URL findResource(String name) {
    boolean complete = sawBootJars;
    URL found = super.findResource(name);
    if (found != null || complete) {
      return found;
    }
    addBootJars();
    return super.findResource(name);
  }

  @Override
  public Enumeration<URL> findResources(String name) throws IOException {
    addBootJars();
    return super.findResources(name);
  }

  /** Left until a search has failed, by when every jar is open and looking costs nothing. */
  private void addBootJars() {
    synchronized (bootJars) {
      if (sawBootJars) {
        return;
      }
      try {
        for (URL classes : Collections.list(super.findResources(BootJars.CLASSES))) {
          if (bootJars.add(classes.toString())) {
            BootJars.classPath(classes).forEach(this::addURL);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException("A Spring Boot jar's libraries cannot be copied out.", e);
      }
      sawBootJars = true;
    }
  }

  private Class<?> search(String name) throws ClassNotFoundException {
    if (startsWithAny(name, SHARED) && !startsWithAny(name, SPARKS_HELPERS)) {
      return super.loadClass(name, false);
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
